id: rds_db_cluster_copy_tags_to_snapshot_enabled
title: RDS clusters tag their snapshots
description: Access and retention policies that go by tag then cover the snapshots too.
problem: the cluster's tags are not copied to its snapshots
fix: Set `copy_tags_to_snapshot` to true.
severity: low
checks:
  - resource: [aws_rds_cluster]
    require: { path: copy_tags_to_snapshot, is: true }
    pass: { copy_tags_to_snapshot: true }
    fail: [{ copy_tags_to_snapshot: false }, {}]
remedy:
  summary: Copies the cluster's tags to its snapshots.
  edits:
    - set: { path: copy_tags_to_snapshot, value: true }
