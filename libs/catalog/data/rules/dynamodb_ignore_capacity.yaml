id: dynamodb_ignore_capacity
title: Leave a table's capacity to autoscaling
description: >-
  Ignores `read_capacity` and `write_capacity`, so that an apply does not throttle a table that has scaled
  up.
caution: >-
  Global secondary indexes have their own capacity: see `dynamodb_ignore_gsi`.
edits:
  - match: { resource: aws_dynamodb_table }
    list_add:
      path: lifecycle.ignore_changes
      values: [read_capacity, write_capacity]
example:
  hcl: |
    resource "aws_dynamodb_table" "this" {
      name           = "orders"
      hash_key       = "id"
      read_capacity  = 5
      write_capacity = 5

      attribute {
        name = "id"
        type = "S"
      }
    }
