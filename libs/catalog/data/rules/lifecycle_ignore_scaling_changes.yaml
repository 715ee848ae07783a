id: lifecycle_ignore_scaling_changes
aliases: [pofix/ignore_autoscaling_changes]
title: Leave capacity to AWS autoscaling
description: >-
  Ignores the numbers that autoscaling moves: an Auto Scaling group's desired capacity, a DynamoDB table's
  read and write capacity, and an ECS service's desired count.
caution: >-
  These inputs then count only at creation, also on resources that nothing scales. The capacity of a table's
  global secondary indexes is not covered.
edits:
  - match: { resource: aws_autoscaling_group }
    list_add:
      path: lifecycle.ignore_changes
      values: [desired_capacity]
  - match: { resource: aws_dynamodb_table }
    list_add:
      path: lifecycle.ignore_changes
      values: [read_capacity, write_capacity]
  - match: { resource: aws_ecs_service }
    list_add:
      path: lifecycle.ignore_changes
      values: [desired_count]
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
