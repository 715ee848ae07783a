id: lifecycle_allow_destroy
title: Turn a module's own prevent_destroy off
description: >-
  Sets `prevent_destroy` to false wherever the module sets it, so that a test or preview environment can be
  torn down.
caution: >-
  The module's author protected these resources for a reason: keep this rule away from production. It
  contradicts the rules that set `prevent_destroy`.
edits:
  - match: { resource: '*' }
    when: { has: lifecycle.prevent_destroy }
    set: { path: lifecycle.prevent_destroy, value: 'false' }
example:
  hcl: |
    resource "aws_s3_bucket" "this" {
      bucket = "scratch"

      lifecycle {
        prevent_destroy = true
      }
    }
