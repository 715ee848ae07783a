id: gke_ignore_google_labels
title: Ignore the labels that GKE puts on a node pool
description: >-
  Ignores the two resource labels in which GKE records a pool's accelerator type and provisioning model.
  Your own labels stay managed.
caution: >-
  Only these two keys are covered. For another that GKE adds, use `lifecycle_ignore_changes`.
edits:
  - match: { resource: google_container_node_pool }
    list_add:
      path: lifecycle.ignore_changes
      values:
        - 'node_config[0].resource_labels["goog-gke-accelerator-type"]'
        - 'node_config[0].resource_labels["goog-gke-node-pool-provisioning-model"]'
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
