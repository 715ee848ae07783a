id: ecr_repository_image_scan_on_push_enabled
title: ECR repositories scan images
description: A scan finds known vulnerabilities before the image is deployed.
problem: the repository does not scan images on push
fix: Set `scan_on_push` to true.
severity: high
checks:
  - resource: [aws_ecr_repository]
    require: { path: image_scanning_configuration.scan_on_push, is: true }
    pass: { image_scanning_configuration: { scan_on_push: true } }
    fail: [{ image_scanning_configuration: { scan_on_push: false } }, {}]
remedy:
  summary: Scans each image as it is pushed.
  edits:
    - set: { path: image_scanning_configuration.scan_on_push, value: true }
