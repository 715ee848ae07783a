id: rds_db_instance_deletion_protection_enabled
title: RDS instances are protected from deletion
description: AWS then refuses to delete the instance, whoever asks.
problem: the database has no deletion protection
fix: Set `deletion_protection` to true.
severity: medium
checks:
  - resource: [aws_db_instance]
    require: { path: deletion_protection, is: true }
    pass: { deletion_protection: true }
    fail: [{ deletion_protection: false }, {}]
remedy:
  summary: Protects the database from deletion. An apply that would delete or replace it then fails.
  edits:
    - set: { path: deletion_protection, value: true }
