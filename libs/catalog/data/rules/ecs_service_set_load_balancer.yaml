id: ecs_service_set_load_balancer
title: Let Terraform change an ECS service's load balancers
description: >-
  Stops ignoring `load_balancer`. Modules ignore it for the sake of blue/green deployments, which leaves
  other users unable to change a target group or port.
caution: >-
  Not for services that CodeDeploy deploys: it swaps their target groups, and Terraform would try to swap
  them back.
edits:
  - match: { resource: aws_ecs_service }
    list_remove:
      path: lifecycle.ignore_changes
      values: [load_balancer]
example:
  hcl: |
    resource "aws_ecs_service" "this" {
      name            = "web"
      task_definition = "web:7"
      desired_count   = 2

      load_balancer {
        elb_name       = "web"
        container_name = "web"
        container_port = 8080
      }

      lifecycle {
        ignore_changes = [task_definition, load_balancer]
      }
    }
