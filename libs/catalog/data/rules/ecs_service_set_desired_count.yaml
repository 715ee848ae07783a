id: ecs_service_set_desired_count
title: Let Terraform set an ECS service's task count
description: >-
  Stops ignoring `desired_count`. For services without autoscaling, in a module that assumes it and so plans
  nothing when the count changes.
caution: >-
  If the service does autoscale, every apply resets it to the configured count. Switch the module's
  autoscaling off.
edits:
  - match: { resource: aws_ecs_service }
    list_remove:
      path: lifecycle.ignore_changes
      values: [desired_count]
example:
  hcl: |
    resource "aws_ecs_service" "this" {
      name            = "web"
      task_definition = "web:7"
      desired_count   = 2

      lifecycle {
        ignore_changes = [desired_count]
      }
    }
