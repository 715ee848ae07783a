id: lambda_ignore_code
title: Leave a function's code to the deployment pipeline
description: >-
  Ignores where a Lambda function's code comes from: its image, zip file, hash and S3 object. Terraform
  creates the function, and a pipeline releases to it.
caution: >-
  A replaced function starts again from the package that Terraform knows. A change of runtime or handler is
  still applied, to whatever code is live.
edits:
  - match: { resource: aws_lambda_function }
    list_add:
      path: lifecycle.ignore_changes
      values: [image_uri, filename, source_code_hash, s3_bucket, s3_key, s3_object_version]
example:
  hcl: |
    resource "aws_lambda_function" "this" {
      function_name = "resize"
      role          = "arn:aws:iam::123456789012:role/resize"
      runtime       = "python3.13"
      handler       = "app.handle"
      filename      = "resize.zip"
    }
