id: cloudsql_ignore_networks
title: Leave Cloud SQL's authorized networks to others
description: >-
  Ignores `authorized_networks`, for instances whose list of allowed addresses a script or another team
  keeps.
caution: >-
  It hides new exposure: a network that someone opens, even to the whole internet, no longer shows in a
  plan.
edits:
  - match: { resource: google_sql_database_instance }
    list_add:
      path: lifecycle.ignore_changes
      values: ['settings[0].ip_configuration[0].authorized_networks']
example:
  hcl: |
    resource "google_sql_database_instance" "this" {
      database_version = "POSTGRES_17"

      settings {
        tier = "db-custom-2-7680"

        ip_configuration {
          ipv4_enabled = true
        }
      }
    }
