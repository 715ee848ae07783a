id: kubernetes_ignore_replicas
title: Leave replicas to a Horizontal Pod Autoscaler
description: >-
  Ignores the replica count of deployments, stateful sets and replication controllers, so that an apply does
  not scale a busy workload back down.
caution: >-
  Every workload in the module is affected, also those without an autoscaler. Helm releases and
  `kubernetes_manifest` resources are not.
edits:
  - match:
      resource:
        - kubernetes_deployment
        - kubernetes_deployment_v1
        - kubernetes_stateful_set
        - kubernetes_stateful_set_v1
        - kubernetes_replication_controller
        - kubernetes_replication_controller_v1
    list_add:
      path: lifecycle.ignore_changes
      values: ['spec[0].replicas']
example:
  hcl: |
    resource "kubernetes_deployment_v1" "this" {
      metadata {
        name = "web"
      }

      spec {
        replicas = 2

        template {
          metadata {
            labels = { app = "web" }
          }

          spec {
            container {
              name  = "web"
              image = "web:1.4"
            }
          }
        }
      }
    }
