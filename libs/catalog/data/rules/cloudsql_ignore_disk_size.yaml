id: cloudsql_ignore_disk_size
title: Accept a Cloud SQL disk that has grown
description: >-
  Ignores `disk_size`. After an automatic increase the live disk is larger than the configured one, and
  shrinking it would replace the instance.
caution: >-
  Raising the size in Terraform plans nothing.
edits:
  - match: { resource: google_sql_database_instance }
    list_add:
      path: lifecycle.ignore_changes
      values: ['settings[0].disk_size']
example:
  hcl: |
    resource "google_sql_database_instance" "this" {
      database_version = "POSTGRES_17"

      settings {
        tier            = "db-custom-2-7680"
        disk_size       = 50
        disk_autoresize = true
      }
    }
