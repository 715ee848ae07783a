id: eks_node_group_ignore_size
title: Leave all three sizes of a node group to others
description: >-
  Ignores the desired, minimum and maximum size of EKS managed node groups. For groups that a scheduler, a
  script or an operator resizes outside Terraform.
caution: >-
  The size inputs count only when the group is created. A replaced group starts again from them.
edits:
  - match: { resource: aws_eks_node_group }
    list_add:
      path: lifecycle.ignore_changes
      values:
        - 'scaling_config[0].desired_size'
        - 'scaling_config[0].min_size'
        - 'scaling_config[0].max_size'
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
