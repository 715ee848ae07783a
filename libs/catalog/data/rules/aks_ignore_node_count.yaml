id: aks_ignore_node_count
title: Leave AKS node counts to the cluster autoscaler
description: >-
  Ignores `node_count` on the default node pool and on further pools, so that a plan does not try to undo
  what the autoscaler has decided.
caution: >-
  Pools without autoscaling can no longer be resized through Terraform.
edits:
  - match: { resource: azurerm_kubernetes_cluster }
    list_add:
      path: lifecycle.ignore_changes
      values: ['default_node_pool[0].node_count']
  - match: { resource: azurerm_kubernetes_cluster_node_pool }
    list_add:
      path: lifecycle.ignore_changes
      values: [node_count]
example:
  hcl: |
    resource "azurerm_kubernetes_cluster" "this" {
      name                = "main"
      location            = "westeurope"
      resource_group_name = "main"
      dns_prefix          = "main"

      default_node_pool {
        name       = "system"
        vm_size    = "Standard_D4s_v5"
        node_count = 3
      }

      identity {
        type = "SystemAssigned"
      }
    }
