id: elasticache_replication_group_encryption_in_transit_enabled
title: ElastiCache groups use TLS
description: Commands and cached values otherwise cross the network in clear text. A secondary of a global group follows its primary, and is exempt.
problem: the replication group does not encrypt its traffic
fix: Set `transit_encryption_enabled` to true.
severity: medium
checks:
  - resource: [aws_elasticache_replication_group]
    unless: { path: global_replication_group_id, set: true }
    require: { path: transit_encryption_enabled, is: true }
    pass: [{ transit_encryption_enabled: true }, { global_replication_group_id: global }]
    fail: [{ transit_encryption_enabled: false }, {}]
replaces:
  aws_elasticache_replication_group: [transit_encryption_enabled]
instead: Upgrade the engine to 7.0.5 or later first, where the change is made in place. Set `transit_encryption_mode` to "preferred" until all clients use TLS.
no_remedy: Clients that connect without TLS would be cut off.
