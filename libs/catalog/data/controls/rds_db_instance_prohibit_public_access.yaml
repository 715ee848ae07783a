id: rds_db_instance_prohibit_public_access
title: RDS instances are not public
description: A public instance is one security group rule away from the internet.
problem: the database has a public address
fix: Set `publicly_accessible` to false.
severity: critical
checks:
  - resource: [aws_db_instance, aws_rds_cluster_instance]
    require: { path: publicly_accessible, is: false }
    pass: [{ publicly_accessible: false }, {}]
    fail: { publicly_accessible: true }
no_remedy: Clients outside the VPC would be cut off.
