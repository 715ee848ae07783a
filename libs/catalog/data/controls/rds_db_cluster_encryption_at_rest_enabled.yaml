id: rds_db_cluster_encryption_at_rest_enabled
title: RDS clusters encrypt their storage
description: Encryption can only be chosen when a cluster is created. Serverless v1 encrypts by default, and v2 does not. A module cannot see a snapshot or a source, so a cluster made from one must say so itself.
problem: the cluster's storage is not encrypted
fix: Set `storage_encrypted` to true.
severity: high
checks:
  - resource: [aws_rds_cluster]
    require:
      {
        any:
          [
            { path: storage_encrypted, is: true },
            { all: [{ path: engine_mode, is: serverless }, { path: storage_encrypted, set: false }] },
          ],
      }
    pass: [{ storage_encrypted: true }, { engine_mode: serverless }]
    fail: [{ storage_encrypted: false }, {}, { engine_mode: provisioned }]
    unfixed: [{ snapshot_identifier: nightly }, { global_cluster_identifier: world }]
replaces:
  aws_rds_cluster: [storage_encrypted, engine_mode]
instead: Restore a snapshot into a new, encrypted cluster, move the clients to it, and then retire this one.
remedy:
  summary: Encrypts a new cluster. A replica, a restored cluster and a member of a global database take their encryption from their source, and are only checked.
  edits:
    - set: { path: storage_encrypted, value: true }
      where:
        not:
          any:
            - { path: replication_source_identifier, set: true }
            - { path: global_cluster_identifier, set: true }
            - { path: snapshot_identifier, set: true }
            - { some: restore_to_point_in_time }
