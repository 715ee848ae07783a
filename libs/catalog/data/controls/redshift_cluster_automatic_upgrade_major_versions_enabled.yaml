id: redshift_cluster_automatic_upgrade_major_versions_enabled
title: Redshift clusters take upgrades
description: Upgrades arrive in the maintenance window, with their security fixes.
problem: the cluster does not take version upgrades
fix: Set `allow_version_upgrade` to true.
severity: medium
checks:
  - resource: [aws_redshift_cluster]
    require: { path: allow_version_upgrade, is: true, default: true }
    pass: [{ allow_version_upgrade: true }, {}]
    fail: { allow_version_upgrade: false }
remedy:
  summary: Lets AWS upgrade the engine in the maintenance window, which restarts the cluster.
  edits:
    - set: { path: allow_version_upgrade, value: true }
