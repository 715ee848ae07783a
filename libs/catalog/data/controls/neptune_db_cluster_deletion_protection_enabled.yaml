id: neptune_db_cluster_deletion_protection_enabled
title: Neptune clusters are protected from deletion
description: AWS then refuses to delete the cluster, whoever asks.
problem: the cluster has no deletion protection
fix: Set `deletion_protection` to true.
severity: medium
checks:
  - resource: [aws_neptune_cluster]
    require: { path: deletion_protection, is: true }
    pass: { deletion_protection: true }
    fail: [{ deletion_protection: false }, {}]
remedy:
  summary: Protects the cluster from deletion. An apply that would delete or replace it then fails.
  edits:
    - set: { path: deletion_protection, value: true }
