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
