id: rds_ignore_engine_version
title: Accept automatic database engine upgrades
description: >-
  Ignores `engine_version`, so that Terraform does not try to go back after AWS has applied a minor upgrade
  in a maintenance window.
caution: >-
  Upgrades that you ask for, major ones too, plan nothing. Keep the parameter group's family in step with
  the live version.
edits:
  - match:
      resource: [aws_db_instance, aws_rds_cluster, aws_rds_cluster_instance]
    list_add:
      path: lifecycle.ignore_changes
      values: [engine_version]
example:
  hcl: |
    resource "aws_db_instance" "this" {
      instance_class = "db.t4g.medium"
      engine         = "postgres"
      engine_version = "17.2"
    }
