id: ssm_ignore_value
title: Leave a parameter's value to others
description: >-
  Ignores `value` and `insecure_value`. Terraform creates the SSM parameter with a first value, and a person
  or a pipeline sets the real one.
caution: >-
  The live value is still read into the state on refresh. Every parameter in the module is affected.
edits:
  - match: { resource: aws_ssm_parameter }
    list_add:
      path: lifecycle.ignore_changes
      values: [value, insecure_value]
example:
  hcl: |
    resource "aws_ssm_parameter" "this" {
      name  = "/web/release"
      type  = "String"
      value = "unset"
    }
