id: dynamodb_table_deletion_protection_enabled
title: DynamoDB tables are protected from deletion
description: AWS then refuses to delete the table, whoever asks.
problem: the table has no deletion protection
fix: Set `deletion_protection_enabled` to true.
severity: medium
checks:
  - resource: [aws_dynamodb_table]
    require: { path: deletion_protection_enabled, is: true }
    pass: { deletion_protection_enabled: true }
    fail: [{ deletion_protection_enabled: false }, {}]
remedy:
  summary: Protects the table from deletion. An apply that would delete or replace it then fails.
  min_provider: '4.59'
  edits:
    - set: { path: deletion_protection_enabled, value: true }
