id: aurora_ignore_global
title: Keep an Aurora cluster in its global database
description: >-
  Ignores `global_cluster_identifier` and `replication_source_identifier`. AWS sets them when a cluster
  joins a global database or fails over, and an apply would try to detach or promote it.
caution: >-
  Terraform can then neither remove the cluster from a global database nor promote a replica.
edits:
  - match: { resource: aws_rds_cluster }
    list_add:
      path: lifecycle.ignore_changes
      values: [global_cluster_identifier, replication_source_identifier]
example:
  hcl: |
    resource "aws_rds_cluster" "this" {
      cluster_identifier = "orders"
      engine             = "aurora-postgresql"
    }
