id: lambda_ignore_environment
title: Keep Lambda environment variables that are set elsewhere
description: >-
  Ignores the `environment` block, for functions whose variables a pipeline or an instrumentation tool
  writes.
caution: >-
  All variables are ignored, those that you change in Terraform too. Their live values are still read into
  the state.
edits:
  - match: { resource: aws_lambda_function }
    list_add:
      path: lifecycle.ignore_changes
      values: [environment]
example:
  hcl: |
    resource "aws_lambda_function" "this" {
      function_name = "resize"
      role          = "arn:aws:iam::123456789012:role/resize"
      runtime       = "python3.13"
      handler       = "app.handle"
      filename      = "resize.zip"

      environment {
        variables = { LOG_LEVEL = "info" }
      }
    }
