id: lambda_ignore_layers
title: Keep Lambda layers that are attached elsewhere
description: >-
  Ignores `layers`, so that an apply does not remove a layer that a monitoring or security tool has
  attached.
caution: >-
  The whole list is ignored: a new version of your own layer is not deployed either.
edits:
  - match: { resource: aws_lambda_function }
    list_add:
      path: lifecycle.ignore_changes
      values: [layers]
example:
  hcl: |
    resource "aws_lambda_function" "this" {
      function_name = "resize"
      role          = "arn:aws:iam::123456789012:role/resize"
      runtime       = "python3.13"
      handler       = "app.handle"
      filename      = "resize.zip"
      layers        = []
    }
