id: rds_db_instance_copy_tags_to_snapshot_enabled
title: RDS instances tag their snapshots
description: Access and retention policies that go by tag then cover the snapshots too.
problem: the database's tags are not copied to its snapshots
fix: Set `copy_tags_to_snapshot` to true.
severity: low
checks:
  - resource: [aws_db_instance]
    require: { path: copy_tags_to_snapshot, is: true }
    pass: { copy_tags_to_snapshot: true }
    fail: [{ copy_tags_to_snapshot: false }, {}]
remedy:
  summary: Copies the database's tags to its snapshots.
  edits:
    - set: { path: copy_tags_to_snapshot, value: true }
