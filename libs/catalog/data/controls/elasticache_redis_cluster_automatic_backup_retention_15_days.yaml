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
    unfixed: [{ node_type: cache.t1.micro }]
  - resource: [aws_elasticache_cluster]
    unless: { any: [{ path: engine, is: memcached }, { path: replication_group_id, set: true }] }
    require: { path: snapshot_retention_limit, at_least: 15 }
    pass: [{ snapshot_retention_limit: 15 }, { engine: memcached }]
    fail: [{ snapshot_retention_limit: 1 }, {}]
remedy:
  summary: Keeps daily snapshots for 15 days. Taking one needs spare memory on the node.
  cost: ElastiCache charges for storing the snapshots.
  edits:
    - set: { path: snapshot_retention_limit, value: 15 }
      where: { not: { path: node_type, is: cache.t1.micro } }
