id: rds_db_instance_postgres_logging_enabled
title: RDS for PostgreSQL exports its log
description: The server log holds connections, errors and, when configured, statements.
problem: the PostgreSQL log is not exported to CloudWatch
fix: Add "postgresql" to `enabled_cloudwatch_logs_exports`.
severity: medium
checks:
  - resource: [aws_db_instance]
    unless: { not: { path: engine, matches: '(?i)^postgres$' } }
    require: { path: enabled_cloudwatch_logs_exports, includes: postgresql }
    pass: [{ engine: postgres, enabled_cloudwatch_logs_exports: [postgresql] }, { engine: mysql }]
    fail: { engine: postgres, enabled_cloudwatch_logs_exports: [upgrade] }
remedy:
  summary: Exports the PostgreSQL log to CloudWatch Logs.
  cost: CloudWatch Logs charges for the logs that it takes in and keeps.
  edits:
    - list_add: { path: enabled_cloudwatch_logs_exports, values: ['"postgresql"'] }
