id: aurora_ignore_azs
title: Ignore the Availability Zones that Aurora adds
description: >-
  Ignores `availability_zones`. Aurora fills the list up to three zones, and the difference from a shorter
  list plans a new cluster.
caution: >-
  A deliberate change of zones plans nothing.
edits:
  - match: { resource: aws_rds_cluster }
    list_add:
      path: lifecycle.ignore_changes
      values: [availability_zones]
example:
  hcl: |
    resource "aws_rds_cluster" "this" {
      engine             = "aurora-postgresql"
      availability_zones = ["eu-west-1a", "eu-west-1b"]
    }
