id: neptune_db_cluster_encryption_at_rest_enabled
title: Neptune clusters encrypt their storage
description: Encryption can only be chosen when a cluster is created.
problem: the cluster's storage is not encrypted
fix: Set `storage_encrypted` to true.
severity: high
checks:
  - resource: [aws_neptune_cluster]
    require: { path: storage_encrypted, is: true }
    pass: { storage_encrypted: true }
    fail: [{ storage_encrypted: false }, {}]
    unfixed: [{ snapshot_identifier: nightly }]
replaces:
  aws_neptune_cluster: [storage_encrypted]
instead: Restore a snapshot into a new, encrypted cluster, move the clients to it, and then retire this one.
remedy:
  summary: Encrypts a new cluster. One that is made from a snapshot or another cluster takes its encryption from that, and is only checked.
  edits:
    - set: { path: storage_encrypted, value: true }
      where:
        not:
          any:
            - { path: global_cluster_identifier, set: true }
            - { path: snapshot_identifier, set: true }
            - { path: replication_source_identifier, set: true }
