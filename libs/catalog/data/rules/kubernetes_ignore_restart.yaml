id: kubernetes_ignore_restart
title: Ignore the annotation that a rollout restart leaves
description: >-
  `kubectl rollout restart` writes a timestamp into the pod template. This rule ignores it, so that the next
  apply does not remove it and restart the pods again.
caution: >-
  Annotations that other tools use to trigger a restart are not covered.
edits:
  - match:
      resource:
        - kubernetes_deployment
        - kubernetes_deployment_v1
        - kubernetes_stateful_set
        - kubernetes_stateful_set_v1
    list_add:
      path: lifecycle.ignore_changes
      values: ['spec[0].template[0].metadata[0].annotations["kubectl.kubernetes.io/restartedAt"]']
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
