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
    fail: [{ automatic_failover_enabled: false }, {}, { num_cache_clusters: 1 }]
    unfixed: [{ num_cache_clusters: 1, preferred_cache_cluster_azs: [eu-west-1a] }]
remedy:
  summary: Switches automatic failover on, and gives a group of one node a replica. If such a group names its zone, or a sharded one has no replicas, it is only checked.
  cost: A replica doubles the price of a group of one node.
  edits:
    - set: { path: num_cache_clusters, value: 2, keep: { path: num_cache_clusters, at_least: 2 } }
      where:
        all:
          - { path: num_cache_clusters, is: 1 }
          - { not: { path: preferred_cache_cluster_azs, min_items: 1 } }
    - set: { path: automatic_failover_enabled, value: true }
      where:
        any:
          - { path: num_cache_clusters, at_least: 2 }
          - { path: replicas_per_node_group, at_least: 1 }
          - all:
              - { path: num_cache_clusters, is: 1 }
              - { not: { path: preferred_cache_cluster_azs, min_items: 1 } }
