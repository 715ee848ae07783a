id: redshift_cluster_no_default_database_name
title: Redshift clusters name their database
description: A policy written for one cluster's default database can match another's.
problem: the cluster's database has the default name
fix: Choose a `database_name` other than "dev".
severity: low
checks:
  - resource: [aws_redshift_cluster]
    require: { not: { path: database_name, is: dev, default: dev } }
    pass: { database_name: sales }
    fail: [{ database_name: dev }, {}]
no_remedy: Clients connect to the database by its present name.
