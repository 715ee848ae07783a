id: rds_ignore_snapshot
title: Do not rebuild a database for another snapshot
description: >-
  Ignores `snapshot_identifier`. A database that was restored from the latest snapshot would otherwise be
  replaced each time there is a newer one.
caution: >-
  Changing the input no longer restores anything. To restore on purpose, plan with `-replace`.
edits:
  - match:
      resource: [aws_db_instance, aws_rds_cluster]
    list_add:
      path: lifecycle.ignore_changes
      values: [snapshot_identifier]
example:
  hcl: |
    resource "aws_db_instance" "this" {
      instance_class      = "db.t4g.medium"
      snapshot_identifier = "orders-nightly"
    }
