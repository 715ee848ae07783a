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
remedy:
  summary: Keeps the cluster's automated backups.
  cost: RDS charges for backups beyond the size of the cluster.
  params:
    backup_days:
      type: number
      description: How long to keep backups, from 1 to 35 days. Less than 35 can shorten a period that was set outside Terraform.
      default: 35
  edits:
    - set: { path: backup_retention_period, value: '{{ params.backup_days }}' }
