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
