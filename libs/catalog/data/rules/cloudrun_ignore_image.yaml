id: cloudrun_ignore_image
title: Leave a Cloud Run service's image to the deployment pipeline
description: >-
  Ignores the container image, so that an apply does not roll back a revision that a pipeline has deployed.
caution: >-
  Only the first container is covered. Other fields that a deployment writes, such as `client` and
  `client_version`, can still show as changes.
edits:
  - match: { resource: google_cloud_run_service }
    list_add:
      path: lifecycle.ignore_changes
      values: ['template[0].spec[0].containers[0].image']
  - match: { resource: google_cloud_run_v2_service }
    list_add:
      path: lifecycle.ignore_changes
      values: ['template[0].containers[0].image']
example:
  hcl: |
    resource "google_cloud_run_v2_service" "this" {
      name     = "web"
      location = "europe-west1"

      template {
        containers {
          image = "web:1.4"
        }
      }
    }
