id: aws_provider_v6_compat
title: Run a module written for AWS provider 5 on provider 6
description: >-
  Removes the two launch template blocks that provider 6 dropped, `elastic_gpu_specifications` and
  `elastic_inference_accelerator`. It also reads `region` instead of the deprecated `name` from `aws_region`
  data sources, and requires provider 6.
caution: >-
  It covers these changes only, so run `validate` to find others. The inputs that fed the removed blocks
  remain and do nothing.
edits:
  - match: { resource: aws_launch_template }
    remove: { path: elastic_gpu_specifications }
  - match: { resource: aws_launch_template }
    remove: { path: elastic_inference_accelerator }
  - match: { data: aws_region }
    replace_ref: { from: '{{ block.address }}.name', to: '{{ block.address }}.region' }
  - match: { data: aws_region }
    require_provider: { name: aws, source: hashicorp/aws, min_version: '6.0' }
  - match: { terraform: true }
    when: { has: required_providers.aws }
    require_provider: { name: aws, source: hashicorp/aws, min_version: '6.0' }
example:
  hcl: |
    terraform {
      required_providers {
        aws = {
          source  = "hashicorp/aws"
          version = "~> 5.40"
        }
      }
    }

    data "aws_region" "current" {}

    resource "aws_launch_template" "this" {
      name = "workers-${data.aws_region.current.name}"

      elastic_gpu_specifications {
        type = "eg1.medium"
      }
    }
