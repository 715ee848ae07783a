id: elasticache_replication_group_encryption_at_rest_enabled
title: ElastiCache groups encrypt their storage
description: It covers the data on disk during sync, swap and backup.
problem: the replication group is not encrypted at rest
fix: Set `at_rest_encryption_enabled` to true.
severity: medium
checks:
  - resource: [aws_elasticache_replication_group]
    require: { path: at_rest_encryption_enabled, is: true }
    pass: { at_rest_encryption_enabled: true }
    fail: [{ at_rest_encryption_enabled: false }, {}]
