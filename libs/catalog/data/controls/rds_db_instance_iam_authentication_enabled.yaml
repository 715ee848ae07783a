id: rds_db_instance_iam_authentication_enabled
title: RDS instances accept IAM authentication
description: Short-lived tokens replace stored passwords. Engines without the feature are exempt.
problem: the database does not accept IAM authentication
fix: Set `iam_database_authentication_enabled` to true.
severity: medium
checks:
  - resource: [aws_db_instance]
    unless: { path: engine, matches: '(?i)oracle|sqlserver|db2' }
    require: { path: iam_database_authentication_enabled, is: true }
    pass: [{ iam_database_authentication_enabled: true }, { engine: oracle-ee }]
    fail: [{ iam_database_authentication_enabled: false }, {}]
    unfixed: [{ engine: mariadb, engine_version: '10.5' }]
remedy:
  summary: Lets users sign in through IAM as well, on MySQL, PostgreSQL, and MariaDB from 10.6. Passwords keep working.
  edits:
    - set: { path: iam_database_authentication_enabled, value: true }
      where:
        any:
          - { path: engine, in: [mysql, postgres] }
          - all:
              - { path: engine, is: mariadb }
              - { not: { path: engine_version, matches: '^10[.][0-5]([.]|$)' } }
