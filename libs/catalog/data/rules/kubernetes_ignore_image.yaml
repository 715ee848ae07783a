id: kubernetes_ignore_image
title: Leave a workload's image to the deployment pipeline
description: >-
  Ignores the container image of deployments and stateful sets, so that an apply does not roll back a
  release made with `kubectl set image` or by an image updater.
caution: >-
  Only the first container is covered. Sidecars and init containers stay Terraform's.
edits:
  - match:
      resource:
        - kubernetes_deployment
        - kubernetes_deployment_v1
        - kubernetes_stateful_set
        - kubernetes_stateful_set_v1
    list_add:
      path: lifecycle.ignore_changes
      values: ['spec[0].template[0].spec[0].container[0].image']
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
