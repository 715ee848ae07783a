id: elasticache_replication_group_auto_failover_enabled
title: ElastiCache groups fail over
description: A replica then takes over from a failed primary.
problem: the replication group has no automatic failover
fix: Set `automatic_failover_enabled` to true, with two or more nodes.
severity: medium
checks:
  - resource: [aws_elasticache_replication_group]
    require: { path: automatic_failover_enabled, is: true }
    pass: { automatic_failover_enabled: true }
    fail: [{ automatic_failover_enabled: false }, {}]
    unfixed: [{ num_cache_clusters: 1 }]
remedy:
  summary: Switches automatic failover on. A group without a replica is only checked.
  edits:
    - set: { path: automatic_failover_enabled, value: true }
      where:
        any:
          - { path: num_cache_clusters, at_least: 2 }
          - { path: replicas_per_node_group, at_least: 1 }
