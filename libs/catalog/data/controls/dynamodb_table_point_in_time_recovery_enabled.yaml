id: dynamodb_table_point_in_time_recovery_enabled
title: DynamoDB tables have point-in-time recovery
description: It restores the table to any second of the recovery period.
problem: the table has no point-in-time recovery
fix: Enable point-in-time recovery.
severity: medium
checks:
  - resource: [aws_dynamodb_table]
    require: { path: point_in_time_recovery.enabled, is: true }
    pass: { point_in_time_recovery: { enabled: true } }
    fail: [{ point_in_time_recovery: { enabled: false } }, {}]
remedy:
  summary: Switches point-in-time recovery on.
  cost: DynamoDB charges for continuous backups by the table's size.
  edits:
    - set: { path: point_in_time_recovery.enabled, value: true }
