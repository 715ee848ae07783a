id: aks_ignore_defender
title: Keep the AKS add-ons that Azure Policy switches on
description: >-
  Ignores `microsoft_defender` and `azure_policy_enabled`. Defender for Cloud enables both across a
  subscription, and an apply would switch them off again.
caution: >-
  If someone disables either add-on, no plan shows it.
edits:
  - match: { resource: azurerm_kubernetes_cluster }
    list_add:
      path: lifecycle.ignore_changes
      values: [microsoft_defender, azure_policy_enabled]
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
