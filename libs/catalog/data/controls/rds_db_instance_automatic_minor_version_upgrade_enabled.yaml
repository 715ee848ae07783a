id: rds_db_instance_automatic_minor_version_upgrade_enabled
title: RDS instances take minor upgrades
description: Minor versions carry the engine's security fixes.
problem: the database does not take minor version upgrades
fix: Set `auto_minor_version_upgrade` to true.
severity: medium
checks:
  - resource: [aws_db_instance]
    require: { path: auto_minor_version_upgrade, is: true, default: true }
    pass: [{ auto_minor_version_upgrade: true }, {}]
    fail: { auto_minor_version_upgrade: false }
