id: dynamodb_ignore_gsi
title: Ignore a table's global secondary indexes
description: >-
  Ignores `global_secondary_index`. The indexes are a set, so the capacity of an autoscaled one cannot be
  ignored alone.
caution: >-
  It hides real changes too: an index that you add, alter or remove in Terraform plans nothing.
edits:
  - match: { resource: aws_dynamodb_table }
    list_add:
      path: lifecycle.ignore_changes
      values: [global_secondary_index]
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
