id: vpc_ignore_tags
title: Keep tags that others put on VPCs and subnets
description: >-
  Ignores `tags` on VPCs and subnets. Kubernetes tooling and other stacks add discovery tags there, and an
  apply would remove them.
caution: >-
  Tags that you change in Terraform are ignored too. To ignore some keys only, use `lifecycle_ignore_tags`
  with `keys`.
edits:
  - match:
      resource: [aws_vpc, aws_subnet]
    list_add:
      path: lifecycle.ignore_changes
      values: [tags]
example:
  hcl: |
    resource "aws_vpc" "this" {
      cidr_block = "10.0.0.0/16"
      tags       = { Name = "main" }
    }
