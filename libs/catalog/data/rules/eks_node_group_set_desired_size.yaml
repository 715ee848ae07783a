id: eks_node_group_set_desired_size
title: Let Terraform set a node group's desired size
description: >-
  Many EKS modules ignore `desired_size` once the node group exists, so changing it plans nothing. With this
  rule a new `desired_size` is applied, and the two bounds are ignored instead.
caution: >-
  `desired_size` must stay within the live `min_size` and `max_size`, or AWS refuses the update. A cluster
  autoscaler and Terraform will undo each other's changes.
edits:
  - match: { resource: aws_eks_node_group }
    list_remove:
      path: lifecycle.ignore_changes
      values: ['scaling_config[0].desired_size']
  - match: { resource: aws_eks_node_group }
    list_add:
      path: lifecycle.ignore_changes
      values: ['scaling_config[0].min_size', 'scaling_config[0].max_size']
example:
  hcl: |
    resource "aws_eks_node_group" "this" {
      cluster_name  = "main"
      node_role_arn = "arn:aws:iam::123456789012:role/nodes"
      subnet_ids    = ["subnet-0a1b2c3d"]

      scaling_config {
        min_size     = 1
        max_size     = 6
        desired_size = 3
      }

      lifecycle {
        create_before_destroy = true
        ignore_changes        = [scaling_config[0].desired_size]
      }
    }
