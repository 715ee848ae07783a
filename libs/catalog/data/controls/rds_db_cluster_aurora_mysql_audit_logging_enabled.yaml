id: rds_db_cluster_aurora_mysql_audit_logging_enabled
title: Aurora MySQL exports its audit log
description: The audit log records connections and queries, once the parameter group turns it on.
problem: the cluster's audit log is not exported
fix: Add "audit" to `enabled_cloudwatch_logs_exports`.
severity: medium
checks:
  - resource: [aws_rds_cluster]
    unless: { not: { path: engine, in: [aurora-mysql, aurora], default: aurora } }
    require: { path: enabled_cloudwatch_logs_exports, includes: audit }
    pass: { engine: aurora-mysql, enabled_cloudwatch_logs_exports: [audit] }
    fail: { engine: aurora-mysql }
remedy:
  summary: Exports the audit log to CloudWatch Logs. It stays empty until the cluster's parameter group switches auditing on.
  cost: CloudWatch Logs charges for the logs that it takes in and keeps.
  edits:
    - list_add: { path: enabled_cloudwatch_logs_exports, values: ['"audit"'] }
      where: { not: { path: engine_mode, is: serverless } }
