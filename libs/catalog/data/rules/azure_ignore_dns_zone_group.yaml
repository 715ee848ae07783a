id: azure_ignore_dns_zone_group
title: Keep the DNS zone group that Azure Policy attaches
description: >-
  Ignores `private_dns_zone_group` on private endpoints. Landing zones attach it by policy, and an apply
  would remove it and the endpoint's DNS records with it.
caution: >-
  Later changes to the module's own DNS zone inputs plan nothing.
edits:
  - match: { resource: azurerm_private_endpoint }
    list_add:
      path: lifecycle.ignore_changes
      values: [private_dns_zone_group]
example:
  hcl: |
    locals {
      providers = "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/main/providers"
    }

    resource "azurerm_private_endpoint" "this" {
      name                = "vault"
      location            = "westeurope"
      resource_group_name = "main"
      subnet_id           = "${local.providers}/Microsoft.Network/virtualNetworks/main/subnets/private"

      private_service_connection {
        name                           = "vault"
        private_connection_resource_id = "${local.providers}/Microsoft.KeyVault/vaults/main"
        is_manual_connection           = false
      }
    }
