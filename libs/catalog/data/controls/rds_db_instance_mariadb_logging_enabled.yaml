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
