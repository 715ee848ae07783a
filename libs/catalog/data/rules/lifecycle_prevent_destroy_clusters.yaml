id: lifecycle_prevent_destroy_clusters
title: Protect clusters from being destroyed
description: >-
  Sets `prevent_destroy` on EKS, ECS, GKE and AKS clusters, so that an input which forces a new cluster
  fails the plan instead of taking the workloads down.
caution: >-
  Deleting the module call deletes the protection with it. Node groups and node pools that are resources of
  their own are not covered.
edits:
  - match:
      resource: [aws_eks_cluster, aws_ecs_cluster, google_container_cluster, azurerm_kubernetes_cluster]
    set: { path: lifecycle.prevent_destroy, value: 'true' }
example:
  hcl: |
    resource "aws_ecs_cluster" "this" {
      name = "main"
    }
