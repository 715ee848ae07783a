id: asg_ignore_size_bounds
title: Leave an Auto Scaling group's bounds to others
description: >-
  Ignores `min_size` and `max_size`. For groups whose bounds a scheduled action moves, such as one that
  scales to zero overnight.
caution: >-
  A desired capacity that Terraform still sets must lie within the live bounds.
edits:
  - match: { resource: aws_autoscaling_group }
    list_add:
      path: lifecycle.ignore_changes
      values: [min_size, max_size]
example:
  hcl: |
    resource "aws_autoscaling_group" "this" {
      min_size         = 1
      max_size         = 6
      desired_capacity = 3

      launch_template {
        name = "workers"
      }
    }
