id: rds_db_instance_backup_enabled
title: RDS instances are backed up
description: Automated backups allow a restore to a point in time. Read replicas are exempt.
problem: the database keeps no automated backups
fix: Set `backup_retention_period` to 1 or more.
severity: high
checks:
  - resource: [aws_db_instance]
    unless: { path: replicate_source_db, set: true }
    require: { path: backup_retention_period, at_least: 1 }
    pass: [{ backup_retention_period: 1 }, { replicate_source_db: primary, username: null }]
    fail: [{ backup_retention_period: 0 }, {}]
remedy:
  summary: Switches daily backups on. That takes a live database offline for a moment, in its next maintenance window unless it sets `apply_immediately`.
  cost: RDS charges for backups beyond the size of the database.
  params:
    backup_days:
      type: number
      description: How long to keep backups, from 1 to 35 days. Less than 35 can shorten a period that was set outside Terraform.
      default: 35
  edits:
    - set: { path: backup_retention_period, value: '{{ params.backup_days }}' }
