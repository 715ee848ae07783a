id: rds_db_cluster_backup_enabled
title: RDS clusters are backed up
description: Automated backups allow a restore to a point in time. A cluster keeps one day of them unless told otherwise.
problem: the cluster asks for no automated backups
fix: Set `backup_retention_period` to 1 or more.
severity: high
checks:
  - resource: [aws_rds_cluster]
    require: { path: backup_retention_period, at_least: 1, default: 1 }
    pass: [{ backup_retention_period: 7 }, {}]
    fail: { backup_retention_period: 0 }
