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
    unfixed:
      - { auto_minor_version_upgrade: false, engine_version: '16.4' }
      - { auto_minor_version_upgrade: false, engine: aurora-mysql, engine_version: 8.0.mysql_aurora.3.08.0 }
remedy:
  summary: Lets AWS install minor versions in the maintenance window, with a short outage. An instance that pins a minor version is only checked, since later plans would try to go back to it. A cluster that pins one alone must follow in its `engine_version`.
  edits:
    - set: { path: auto_minor_version_upgrade, value: true }
      where:
        not:
          any:
            - { path: engine_version, matches: '[.].+[.]' }
            - { all: [{ path: engine, is: aurora-postgresql }, { path: engine_version, matches: '[.]' }] }
