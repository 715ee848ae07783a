id: elasticache_replication_group_encryption_at_rest_enabled
title: ElastiCache groups encrypt their storage
description: It covers the data on disk during sync, swap and backup. Valkey encrypts unless told not to. A secondary of a global group follows its primary, and is exempt.
problem: the replication group is not encrypted at rest
fix: Set `at_rest_encryption_enabled` to true.
severity: medium
checks:
  - resource: [aws_elasticache_replication_group]
    unless: { path: global_replication_group_id, set: true }
    require:
      {
        any:
          [
            { path: at_rest_encryption_enabled, is: true },
            {
              all:
                [{ path: engine, matches: '(?i)^valkey$' }, { path: at_rest_encryption_enabled, set: false }],
            },
          ],
      }
    pass: [{ at_rest_encryption_enabled: true }, { engine: valkey }, { global_replication_group_id: global }]
    fail: [{ at_rest_encryption_enabled: false }, {}, { engine: valkey, at_rest_encryption_enabled: false }]
    unfixed: [{ node_type: cache.m3.medium }]
replaces:
  aws_elasticache_replication_group: [at_rest_encryption_enabled, engine]
instead: Restore a backup into a new, encrypted group, and move the clients to it.
remedy:
  summary: Encrypts a new group. A member of a global datastore, and a node type or Redis version that is too old for it, are only checked.
  edits:
    - set: { path: at_rest_encryption_enabled, value: true }
      where:
        not:
          any:
            - { path: global_replication_group_id, set: true }
            - { path: node_type, matches: '^cache[.](t1|m[123]|c1|r3)[.]' }
            - { path: engine_version, matches: '^[23][.]' }
