id: asg_ignore_attachments
title: Keep load balancer attachments that are made elsewhere
description: >-
  Ignores `load_balancers` and `target_group_arns`, so that the group does not detach what an
  `aws_autoscaling_attachment` or a controller has attached.
caution: >-
  Later changes to the module's own target group inputs plan nothing.
edits:
  - match: { resource: aws_autoscaling_group }
    list_add:
      path: lifecycle.ignore_changes
      values: [load_balancers, target_group_arns]
example:
  hcl: |
    resource "aws_autoscaling_group" "this" {
      min_size          = 1
      max_size          = 6
      desired_capacity  = 3
      target_group_arns = []

      launch_template {
        name = "workers"
      }
    }
