id: rds_db_cluster_aurora_postgres_logging_enabled
title: Aurora PostgreSQL exports its log
description: The server log holds connections, errors and, when configured, statements.
problem: the cluster's PostgreSQL log is not exported
fix: Add "postgresql" to `enabled_cloudwatch_logs_exports`.
severity: medium
checks:
  - resource: [aws_rds_cluster]
    unless: { not: { path: engine, is: aurora-postgresql } }
    require: { path: enabled_cloudwatch_logs_exports, includes: postgresql }
    pass: { engine: aurora-postgresql, enabled_cloudwatch_logs_exports: [postgresql] }
    fail: { engine: aurora-postgresql }
remedy:
  summary: Exports the PostgreSQL log to CloudWatch Logs.
  cost: CloudWatch Logs charges for the logs that it takes in and keeps.
  edits:
    - list_add: { path: enabled_cloudwatch_logs_exports, values: ['"postgresql"'] }
      where: { not: { path: engine_mode, is: serverless } }
