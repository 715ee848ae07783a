id: elasticache_cluster_auto_minor_version_upgrade_enabled
title: ElastiCache clusters take minor upgrades
description: Minor versions carry the engine's security fixes.
problem: the cluster does not take minor version upgrades
fix: Set `auto_minor_version_upgrade` to true.
severity: medium
checks:
  - resource: [aws_elasticache_cluster, aws_elasticache_replication_group]
    require: { path: auto_minor_version_upgrade, is: true, default: true }
    pass: [{ auto_minor_version_upgrade: true }, {}]
    fail: { auto_minor_version_upgrade: false }
remedy:
  summary: Lets AWS install minor versions in the maintenance window, which restarts the nodes.
  edits:
    - set: { path: auto_minor_version_upgrade, value: true }
