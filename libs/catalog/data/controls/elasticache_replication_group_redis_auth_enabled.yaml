id: elasticache_replication_group_redis_auth_enabled
title: ElastiCache groups authenticate clients
description: Otherwise anything that reaches the port can read and change the cache.
problem: the replication group accepts clients without credentials
fix: Set `auth_token`, or attach a user group.
severity: medium
checks:
  - resource: [aws_elasticache_replication_group]
    require: { any: [{ path: auth_token, set: true }, { path: user_group_ids, min_items: 1 }] }
    pass: { user_group_ids: [app] }
    fail: {}
no_remedy: Clients that have no credentials would be cut off.
