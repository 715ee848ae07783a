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
    unfixed:
      - { auto_minor_version_upgrade: false, engine_version: '17.2' }
      - { auto_minor_version_upgrade: false, engine: mysql, engine_version: 8.0.40 }
remedy:
  summary: Lets AWS install minor versions in the maintenance window, with a short outage. A database that pins a minor version is only checked, since later plans would try to go back to it. So is RDS Custom.
  edits:
    - set: { path: auto_minor_version_upgrade, value: true }
      where:
        not:
          any:
            - { path: engine, matches: ^custom- }
            - { path: engine_version, matches: '[.].+[.]' }
            - { all: [{ path: engine, is: postgres }, { path: engine_version, matches: '[.]' }] }
