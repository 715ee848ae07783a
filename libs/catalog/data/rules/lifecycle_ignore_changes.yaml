id: lifecycle_ignore_changes
title: Ignore any attributes on any resource types
description: >-
  Adds the given paths to `ignore_changes` on the given resource types. For drift that no other rule covers.
caution: >-
  Every path must exist on every type, or the build is refused. Paths are checked for the aws, azurerm,
  google and kubernetes providers; on another provider's types a wrong path shows only in `validate`.
params:
  types:
    type: list(resource_type)
    description: The resource types to change. `*` matches any characters.
    wildcards: true
  paths:
    type: list(path)
    description: The attributes to ignore, such as `spec[0].replicas`.
edits:
  - match: { resource: ['{{ params.types }}'] }
    list_add: { path: lifecycle.ignore_changes, values: ['{{ params.paths }}'] }
example:
  params: { types: [aws_cloudwatch_log_group], paths: [retention_in_days] }
  hcl: |
    resource "aws_cloudwatch_log_group" "this" {
      name              = "web"
      retention_in_days = 30
    }
