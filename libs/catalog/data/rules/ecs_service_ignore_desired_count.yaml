id: ecs_service_ignore_desired_count
title: Leave an ECS service's task count to autoscaling
description: >-
  Ignores `desired_count`, so that an apply does not undo what Application Auto Scaling has decided.
caution: >-
  `desired_count` then counts only when the service is created or replaced.
edits:
  - match: { resource: aws_ecs_service }
    list_add:
      path: lifecycle.ignore_changes
      values: [desired_count]
example:
  hcl: |
    resource "aws_ecs_service" "this" {
      name            = "web"
      task_definition = "web:7"
      desired_count   = 2
    }
