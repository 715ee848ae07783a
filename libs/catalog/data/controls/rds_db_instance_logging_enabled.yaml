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
    fail:
      - { enabled_cloudwatch_logs_exports: [] }
      - {}
      - { engine: mysql }
      - { engine: oracle-ee }
      - { engine: db2-se }
    unfixed: [{ engine: custom-oracle-ee }]
remedy:
  summary: Exports the engine's main log to CloudWatch Logs. RDS Custom, and a database that does not name its engine, are only checked.
  cost: CloudWatch Logs charges for the logs that it takes in and keeps.
  edits:
    - list_add: { path: enabled_cloudwatch_logs_exports, values: ['"postgresql"'] }
      where: { path: engine, is: postgres }
    - list_add: { path: enabled_cloudwatch_logs_exports, values: ['"error"'] }
      where: { path: engine, matches: ^(mysql|mariadb|sqlserver) }
    - list_add: { path: enabled_cloudwatch_logs_exports, values: ['"alert"'] }
      where: { path: engine, matches: ^oracle }
    - list_add: { path: enabled_cloudwatch_logs_exports, values: ['"diag.log"'] }
      where: { path: engine, matches: ^db2 }
