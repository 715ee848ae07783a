id: ecs_service_ignore_task_definition
title: Leave an ECS service's task definition to the deployment pipeline
description: >-
  Ignores `task_definition`, so that an apply does not roll the service back from the revision that a
  pipeline has deployed.
caution: >-
  A change to the task in Terraform registers a revision but does not deploy it.
edits:
  - match: { resource: aws_ecs_service }
    list_add:
      path: lifecycle.ignore_changes
      values: [task_definition]
example:
  hcl: |
    resource "aws_ecs_service" "this" {
      name            = "web"
      task_definition = "web:7"
      desired_count   = 2
    }
