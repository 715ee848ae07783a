id: gke_ignore_initial_node_count
title: Do not replace a node pool over its initial size
description: >-
  Ignores `initial_node_count`. A manual resize can change the value that GKE reports, and any difference
  plans a new node pool.
caution: >-
  Changing the input plans nothing. Resize with `node_count` or the autoscaling bounds.
edits:
  - match: { resource: google_container_node_pool }
    list_add:
      path: lifecycle.ignore_changes
      values: [initial_node_count]
example:
  hcl: |
    resource "google_container_node_pool" "this" {
      name               = "workers"
      cluster            = "main"
      initial_node_count = 3

      node_config {
        machine_type = "e2-standard-4"
      }
    }
