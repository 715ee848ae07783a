id: provider_remove_blocks
title: Remove a module's own provider configurations
description: >-
  Removes `provider` blocks, which makes `count`, `for_each` and `depends_on` usable on the module call. An
  alias is declared in `configuration_aliases` instead, and a version constraint is kept as a requirement.
caution: >-
  The caller must now configure the provider, once for all instances, and pass each alias in `providers`.
  Existing resources move to that configuration, so it must reach the same account or cluster. The manifest
  shows what was removed.
edits:
  - match: { provider: '*' }
    remove_provider: {}
example:
  hcl: |
    terraform {
      required_providers {
        kubernetes = {
          source  = "hashicorp/kubernetes"
          version = ">= 2.20"
        }
      }
    }

    provider "kubernetes" {
      config_path = "~/.kube/config"
    }

    resource "kubernetes_namespace_v1" "this" {
      metadata {
        name = "web"
      }
    }
