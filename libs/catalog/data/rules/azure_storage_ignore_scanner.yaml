id: azure_storage_ignore_scanner
title: Keep Defender's access to a storage account
description: >-
  Ignores `private_link_access` in the network rules. Defender for Storage adds an entry there for its
  malware scanner, and an apply would remove it.
caution: >-
  Every such entry is ignored, so access that someone grants to another resource shows in no plan. A
  separate `azurerm_storage_account_network_rules` resource is not covered.
edits:
  - match: { resource: azurerm_storage_account }
    list_add:
      path: lifecycle.ignore_changes
      values: ['network_rules[0].private_link_access']
example:
  hcl: |
    resource "azurerm_storage_account" "this" {
      name                     = "uploads"
      location                 = "westeurope"
      resource_group_name      = "main"
      account_tier             = "Standard"
      account_replication_type = "ZRS"

      network_rules {
        default_action = "Deny"
      }
    }
