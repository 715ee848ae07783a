id: tags_require_keys
title: Require tag keys
description: >-
  Fails the plan when an AWS or Azure resource that sets `tags` lacks one of the given keys. Keys are
  case-sensitive.
caution: >-
  The provider's `default_tags` do not count, since a precondition sees only the resource's own `tags`: pass
  the keys to the module. A resource that the module does not tag at all is not checked.
params:
  keys:
    type: list(string)
    description: The tag keys that must be present.
edits:
  - match: { resource: ['aws_*', 'azurerm_*'] }
    # A few types have a list named tags, which has no keys.
    when: { has: tags, schema_has: 'tags["key"]' }
    require:
      condition: 'alltrue([for tag_key in {{ params.keys }} : contains(keys(merge({}, {{ arg.tags }})), tag_key)])'
      message: "Rule 'tags_require_keys': the tags of {{ block.address }} must include {{ params.keys }}."
example:
  params: { keys: [Owner, CostCenter] }
  hcl: |
    variable "tags" {
      type    = map(string)
      default = {}
    }

    resource "aws_s3_bucket" "this" {
      bucket = "invoices"
      tags   = var.tags
    }
