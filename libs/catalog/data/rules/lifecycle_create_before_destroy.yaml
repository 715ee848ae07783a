id: lifecycle_create_before_destroy
title: Choose the order of a replacement
description: >-
  Sets `create_before_destroy` on the given resource types. With `true`, the new object exists before the
  old one goes. With `false`, the old one goes first, which frees a name that must be unique.
caution: >-
  `true` spreads to everything that the resource depends on, and fails for any of them that has a fixed
  name. That is why the types take no wildcards. `false` has no effect while a dependent resource says
  `true`.
params:
  types:
    type: list(resource_type)
    description: The resource types to change, without wildcards.
  value:
    type: bool
    description: What to set `create_before_destroy` to.
    default: true
edits:
  - match: { resource: ['{{ params.types }}'] }
    set: { path: lifecycle.create_before_destroy, value: '{{ params.value }}' }
example:
  params: { types: [aws_security_group] }
  hcl: |
    resource "aws_security_group" "this" {
      name_prefix = "web-"
    }
