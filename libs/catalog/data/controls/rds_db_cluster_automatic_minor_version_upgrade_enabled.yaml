id: rds_db_cluster_automatic_minor_version_upgrade_enabled
title: Aurora instances take minor upgrades
description: A cluster is upgraded only when each of its instances allows it.
problem: the cluster instance does not take minor version upgrades
fix: Set `auto_minor_version_upgrade` to true.
severity: medium
checks:
  - resource: [aws_rds_cluster_instance]
    require: { path: auto_minor_version_upgrade, is: true, default: true }
    pass: [{ auto_minor_version_upgrade: true }, {}]
    fail: { auto_minor_version_upgrade: false }
remedy:
  summary: Lets AWS install minor versions in the maintenance window, with a short outage. A cluster that pins a minor version must then follow in its `engine_version`.
  edits:
    - set: { path: auto_minor_version_upgrade, value: true }
