id: rds_db_instance_mariadb_logging_enabled
title: RDS for MariaDB exports its logs
description: These two logs show who did what, and what failed.
problem: MariaDB's audit and error logs are not both exported
fix: Add "audit" and "error" to `enabled_cloudwatch_logs_exports`.
severity: medium
checks:
  - resource: [aws_db_instance]
    unless: { not: { path: engine, matches: '(?i)^mariadb$' } }
    require:
      {
        all:
          [
            { path: enabled_cloudwatch_logs_exports, includes: audit },
            { path: enabled_cloudwatch_logs_exports, includes: error },
          ],
      }
    pass: { engine: mariadb, enabled_cloudwatch_logs_exports: [audit, error] }
    fail: { engine: mariadb, enabled_cloudwatch_logs_exports: [error] }
remedy:
  summary: Exports the audit and error logs to CloudWatch Logs. The audit log stays empty until the option group has the audit plugin.
  cost: CloudWatch Logs charges for the logs that it takes in and keeps.
  edits:
    - list_add: { path: enabled_cloudwatch_logs_exports, values: ['"audit"', '"error"'] }
