id: eks_cluster_ignore_bootstrap
title: Ignore an EKS cluster's creation-time settings
description: >-
  Ignores `bootstrap_self_managed_addons` and `bootstrap_cluster_creator_admin_permissions`. Both matter
  only while a cluster is created, yet a difference in either, as after an import or a module upgrade, plans
  a new cluster.
caution: >-
  A deliberate change to either setting plans nothing.
edits:
  - match: { resource: aws_eks_cluster }
    list_add:
      path: lifecycle.ignore_changes
      values:
        - bootstrap_self_managed_addons
        - 'access_config[0].bootstrap_cluster_creator_admin_permissions'
example:
  hcl: |
    resource "aws_eks_cluster" "this" {
      name                          = "main"
      role_arn                      = "arn:aws:iam::123456789012:role/cluster"
      bootstrap_self_managed_addons = false

      vpc_config {
        subnet_ids = ["subnet-0a1b2c3d", "subnet-4e5f6a7b"]
      }
    }
