id: lifecycle_ignore_tags
aliases: [pofix/ignore_tag_changes]
title: Keep tags that are set outside Terraform
description: >-
  Ignores `tags` and `tags_all`, or only the given keys, on every AWS and Azure resource that has them.
  Cost, backup and security tools can then tag resources without the next apply undoing it. A type that the
  provider schemas do not know is left alone unless it sets `tags` itself.
caution: >-
  Without `keys`, the tags that you change in Terraform are ignored too. The `tag` blocks of Auto Scaling
  groups are not covered.
params:
  keys:
    type: list(string)
    description: The tag keys to ignore. Empty means all tags.
    default: []
edits:
  - match: { resource: ['aws_*', 'azurerm_*'] }
    when: { schema_has: tags }
    unless: { param: keys }
    list_add: { path: lifecycle.ignore_changes, values: [tags] }
  - match: { resource: 'aws_*' }
    when: { schema_has: tags_all }
    unless: { param: keys }
    list_add: { path: lifecycle.ignore_changes, values: [tags_all] }
  - match: { resource: ['aws_*', 'azurerm_*'] }
    when: { schema_has: tags, param: keys }
    list_add: { path: lifecycle.ignore_changes, values: ['tags[{{ params.keys }}]'] }
  - match: { resource: 'aws_*' }
    when: { schema_has: tags_all, param: keys }
    list_add: { path: lifecycle.ignore_changes, values: ['tags_all[{{ params.keys }}]'] }
example:
  hcl: |
    resource "aws_s3_bucket" "this" {
      bucket = "invoices"
      tags   = { Team = "billing" }
    }
