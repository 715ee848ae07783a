id: rds_db_instance_sql_server_logging_enabled
title: RDS for SQL Server exports its error log
description: The error log also records failed sign-ins.
problem: SQL Server's error log is not exported
fix: Add "error" to `enabled_cloudwatch_logs_exports`.
severity: medium
checks:
  - resource: [aws_db_instance]
    unless: { not: { path: engine, matches: '(?i)^sqlserver' } }
    require: { path: enabled_cloudwatch_logs_exports, includes: error }
    pass: { engine: sqlserver-se, enabled_cloudwatch_logs_exports: [error] }
    fail: { engine: sqlserver-se }
remedy:
  summary: Exports the error log to CloudWatch Logs.
  cost: CloudWatch Logs charges for the logs that it takes in and keeps.
  edits:
    - list_add: { path: enabled_cloudwatch_logs_exports, values: ['"error"'] }
