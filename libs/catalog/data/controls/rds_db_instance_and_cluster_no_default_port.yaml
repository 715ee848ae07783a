id: rds_db_instance_and_cluster_no_default_port
title: RDS databases avoid default ports
description: An unusual port keeps a database out of the simplest scans.
problem: the database listens on its engine's default port
fix: Set `port` to one that is not an engine's default.
severity: low
checks:
  - resource: [aws_db_instance, aws_rds_cluster]
    require:
      {
        all:
          [{ path: port, set: true }, { not: { path: port, in: ['1433', '1521', '3306', '5432', '50000'] } }],
      }
    pass: { port: 6543 }
    fail: [{ port: 5432 }, {}]
no_remedy: Clients and security groups use the present port.
