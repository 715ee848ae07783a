id: resource_set_timeouts
title: Set operation timeouts
description: >-
  Sets how long Terraform waits to create, update or delete resources of the given types. Give one timeout
  or more; each is written only where the provider's schema has it.
caution: >-
  It overrides the module's own timeout inputs. On types of providers other than aws, azurerm, google and
  kubernetes, only the timeouts that the module already sets are changed.
params:
  types:
    type: list(resource_type)
    description: The resource types to change. `*` matches any characters.
    wildcards: true
  create:
    type: string
    format: duration
    description: How long to wait for a create, such as `90m` or `2h`.
    default: null
  update:
    type: string
    format: duration
    description: How long to wait for an update, such as `90m` or `2h`.
    default: null
  delete:
    type: string
    format: duration
    description: How long to wait for a delete, such as `90m` or `2h`.
    default: null
edits:
  - match: { resource: ['{{ params.types }}'] }
    when: { param: create, schema_has: timeouts.create }
    set: { path: timeouts.create, value: '{{ params.create }}' }
  - match: { resource: ['{{ params.types }}'] }
    when: { param: update, schema_has: timeouts.update }
    set: { path: timeouts.update, value: '{{ params.update }}' }
  - match: { resource: ['{{ params.types }}'] }
    when: { param: delete, schema_has: timeouts.delete }
    set: { path: timeouts.delete, value: '{{ params.delete }}' }
example:
  params: { types: [aws_db_instance], create: 2h, delete: 90m }
  hcl: |
    resource "aws_db_instance" "this" {
      instance_class = "db.t4g.medium"
      engine         = "postgres"
    }
