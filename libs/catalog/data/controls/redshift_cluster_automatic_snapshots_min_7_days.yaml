id: redshift_cluster_automatic_snapshots_min_7_days
title: Redshift keeps a week of snapshots
description: The default of one day is gone before most mistakes are noticed.
problem: snapshots are kept for fewer than 7 days
fix: Set `automated_snapshot_retention_period` to 7 or more.
severity: medium
checks:
  - resource: [aws_redshift_cluster]
    require: { path: automated_snapshot_retention_period, at_least: 7, default: 1 }
    pass: { automated_snapshot_retention_period: 7 }
    fail: [{ automated_snapshot_retention_period: 3 }, {}]
remedy:
  summary: Keeps automated snapshots for 7 days.
  edits:
    - set: { path: automated_snapshot_retention_period, value: 7 }
