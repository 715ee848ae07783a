id: dynamodb_ignore_replicas
title: Keep table replicas that are managed elsewhere
description: >-
  Ignores `replica`, so that the table does not delete the replicas that `aws_dynamodb_table_replica`
  resources create.
caution: >-
  Later changes to the module's own replica input plan nothing.
edits:
  - match: { resource: aws_dynamodb_table }
    list_add:
      path: lifecycle.ignore_changes
      values: [replica]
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
