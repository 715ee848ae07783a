id: lifecycle_prevent_destroy_encryption
aliases: [pofix/prevent_destroy_encryption]
title: Protect keys and secrets from being destroyed
description: >-
  Sets `prevent_destroy` on encryption keys, key vaults and secrets. Data outlives its key only as
  ciphertext, so a plan that would destroy or replace one fails.
caution: >-
  Deleting the module call deletes the protection with it. A change that needs a new key, such as another
  key spec, is blocked too.
edits:
  - match:
      resource:
        - aws_kms_key
        - aws_kms_external_key
        - aws_kms_replica_key
        - aws_kms_replica_external_key
        - aws_secretsmanager_secret
        - google_kms_crypto_key
        - azurerm_key_vault
        - azurerm_key_vault_key
    set: { path: lifecycle.prevent_destroy, value: 'true' }
example:
  hcl: |
    resource "aws_kms_key" "this" {
      description         = "Encrypts node volumes"
      enable_key_rotation = true
    }
