id: elasticache_redis_cluster_automatic_backup_retention_15_days
title: ElastiCache keeps 15 days of backups
description: 'Memcached has no backups, and a member of a replication group follows its group: both are exempt.'
problem: backups are kept for fewer than 15 days
fix: Set `snapshot_retention_limit` to 15 or more.
severity: medium
checks:
  - resource: [aws_elasticache_replication_group]
    require: { path: snapshot_retention_limit, at_least: 15 }
    pass: { snapshot_retention_limit: 15 }
    fail: [{ snapshot_retention_limit: 1 }, {}]
  - resource: [aws_elasticache_cluster]
    unless: { any: [{ path: engine, is: memcached }, { path: replication_group_id, set: true }] }
    require: { path: snapshot_retention_limit, at_least: 15 }
    pass: [{ snapshot_retention_limit: 15 }, { engine: memcached }]
    fail: [{ snapshot_retention_limit: 1 }, {}]
