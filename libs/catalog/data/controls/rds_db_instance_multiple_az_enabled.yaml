id: rds_db_instance_multiple_az_enabled
title: RDS instances span availability zones
description: A standby in another zone takes over when the primary fails.
problem: the database runs in one availability zone
fix: Set `multi_az` to true.
severity: medium
checks:
  - resource: [aws_db_instance]
    require: { path: multi_az, is: true }
    pass: { multi_az: true }
    fail: [{ multi_az: false }, {}]
    unfixed: [{ availability_zone: eu-west-1a }, { engine: sqlserver-ex }]
remedy:
  summary: Adds a standby in another zone, which slows a live database while it is copied. SQL Server, Db2, RDS Custom and a database that names its zone are only checked.
  cost: The standby doubles the price of the instance and its storage.
  edits:
    - set: { path: multi_az, value: true }
      where:
        all:
          - { path: engine, matches: ^(mysql|mariadb|postgres|oracle) }
          - { path: availability_zone, set: false }
