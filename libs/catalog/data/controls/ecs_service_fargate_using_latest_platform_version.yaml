id: ecs_service_fargate_using_latest_platform_version
title: Fargate services use the latest platform
description: New platform versions carry kernel and runtime fixes.
problem: the service is pinned to a Fargate platform version
fix: Set `platform_version` to "LATEST", or leave it unset.
severity: medium
checks:
  - resource: [aws_ecs_service]
    require: { path: platform_version, is: LATEST, default: LATEST }
    pass: [{ platform_version: LATEST }, {}]
    fail: { platform_version: 1.3.0 }
no_remedy: A newer platform replaces the running tasks, and can need network paths that they lack.
