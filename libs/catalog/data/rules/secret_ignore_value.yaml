id: secret_ignore_value
title: Leave a secret's value to rotation
description: >-
  Ignores the value and the stages of a secret version, so that an apply does not put the first value back
  after a rotation.
caution: >-
  After two outside updates the version that Terraform tracks has no stage left and vanishes. Terraform then
  creates it again, and the first value becomes current.
edits:
  - match: { resource: aws_secretsmanager_secret_version }
    list_add:
      path: lifecycle.ignore_changes
      values: [secret_string, secret_binary, version_stages]
example:
  hcl: |
    resource "aws_secretsmanager_secret_version" "this" {
      secret_id     = "orders/database"
      secret_string = "replaced by rotation"
    }
