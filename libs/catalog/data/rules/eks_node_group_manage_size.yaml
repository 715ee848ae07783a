id: eks_node_group_manage_size
title: Let Terraform own all three sizes of a node group
description: >-
  Stops ignoring `desired_size`, so that one apply can raise `min_size` and `desired_size` together. For
  node groups of a fixed size, with no autoscaler.
caution: >-
  Every apply puts the group back to `desired_size`, which removes the nodes that an autoscaler has added.
edits:
  - match: { resource: aws_eks_node_group }
    list_remove:
      path: lifecycle.ignore_changes
      values: ['scaling_config[0].desired_size']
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
