id: provider_relax_version
title: Drop a module's upper bound on a provider
description: >-
  Keeps the lowest version that a module asks of the given providers and drops its upper bounds. One module
  that lags behind then no longer holds a whole configuration on an old provider.
caution: >-
  The author has not tested the module with newer versions, and may have set the bound because they break
  it. Read the plan after the upgrade.
params:
  providers:
    type: list(string)
    description: Local names of providers, such as `aws`. `*` matches any characters.
edits:
  - match: { terraform: true }
    relax_version: { providers: ['{{ params.providers }}'] }
  - match: { provider: '*' }
    relax_version: { providers: ['{{ params.providers }}'] }
example:
  params: { providers: [aws] }
  hcl: |
    terraform {
      required_providers {
        aws = {
          source  = "hashicorp/aws"
          version = ">= 5.40, < 6.0"
        }
      }
    }
