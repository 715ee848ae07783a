id: rds_db_cluster_iam_authentication_enabled
title: RDS clusters accept IAM authentication
description: Short-lived tokens replace stored passwords.
problem: the cluster does not accept IAM authentication
fix: Set `iam_database_authentication_enabled` to true.
severity: medium
checks:
  - resource: [aws_rds_cluster]
    require: { path: iam_database_authentication_enabled, is: true }
    pass: { iam_database_authentication_enabled: true }
    fail: [{ iam_database_authentication_enabled: false }, {}]
    unfixed: [{ engine_mode: serverless }]
remedy:
  summary: Lets users of an Aurora cluster sign in through IAM as well. Passwords keep working. Other clusters are only checked.
  edits:
    - set: { path: iam_database_authentication_enabled, value: true }
      where:
        all: [{ path: engine, matches: ^aurora }, { not: { path: engine_mode, is: serverless } }]
