id: rds_db_instance_logging_enabled
title: RDS instances export logs
description: Logs that stay on the instance are rotated away and lost with it.
problem: the database exports no logs to CloudWatch
fix: List the engine's log types in `enabled_cloudwatch_logs_exports`.
severity: medium
checks:
  - resource: [aws_db_instance]
    require: { path: enabled_cloudwatch_logs_exports, min_items: 1 }
    pass: { enabled_cloudwatch_logs_exports: [postgresql] }
    fail: [{ enabled_cloudwatch_logs_exports: [] }, {}]
