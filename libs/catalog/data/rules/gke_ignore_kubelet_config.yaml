id: gke_ignore_kubelet_config
title: Ignore a GKE node pool's kubelet settings
description: >-
  Ignores `kubelet_config`. GKE fills in settings that the module never set, which shows as a change on
  every plan.
caution: >-
  Kubelet settings that you change in Terraform are ignored too, security ones such as the read-only port
  among them.
edits:
  - match: { resource: google_container_node_pool }
    list_add:
      path: lifecycle.ignore_changes
      values: ['node_config[0].kubelet_config']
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
