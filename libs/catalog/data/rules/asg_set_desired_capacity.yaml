id: asg_set_desired_capacity
title: Let Terraform set an Auto Scaling group's desired capacity
description: >-
  Stops ignoring `desired_capacity`. The self-managed node groups of EKS modules ignore it, so that changing
  their `desired_size` input plans nothing.
caution: >-
  Every apply puts the group back to the configured capacity, and terminates the instances that a scaling
  policy or autoscaler has added.
edits:
  - match: { resource: aws_autoscaling_group }
    list_remove:
      path: lifecycle.ignore_changes
      values: [desired_capacity]
example:
  hcl: |
    resource "aws_autoscaling_group" "this" {
      min_size         = 1
      max_size         = 6
      desired_capacity = 3

      launch_template {
        name = "workers"
      }

      lifecycle {
        ignore_changes = [desired_capacity]
      }
    }
