id: cloudsql_set_disk_size
title: Let Terraform set a Cloud SQL disk's size
description: >-
  Stops ignoring `disk_size`, for modules that assume automatic resizing and so plan nothing when you ask
  for a larger disk.
caution: >-
  Use it only with `disk_autoresize` off. A configured size below the live one plans to replace the
  instance.
edits:
  - match: { resource: google_sql_database_instance }
    list_remove:
      path: lifecycle.ignore_changes
      values: ['settings[0].disk_size']
example:
  hcl: |
    resource "google_sql_database_instance" "this" {
      database_version = "POSTGRES_17"

      settings {
        tier            = "db-custom-2-7680"
        disk_size       = 100
        disk_autoresize = false
      }

      lifecycle {
        ignore_changes = [settings[0].disk_size]
      }
    }
