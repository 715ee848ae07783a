id: asg_ignore_desired_capacity
title: Leave an Auto Scaling group's desired capacity to its policies
description: >-
  Ignores `desired_capacity`, so that an apply does not undo what a scaling policy, a schedule or a cluster
  autoscaler has decided.
caution: >-
  `desired_capacity` then counts only when the group is created or replaced.
edits:
  - match: { resource: aws_autoscaling_group }
    list_add:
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
    }
