id: ecs_cluster_container_insights_enabled
title: ECS clusters have Container Insights
description: It collects metrics for each task and service.
problem: the cluster has no Container Insights
fix: Add the setting "containerInsights", as "enabled" or "enhanced".
severity: low
checks:
  - resource: [aws_ecs_cluster]
    require:
      {
        some: setting,
        has: { all: [{ path: name, is: containerInsights }, { path: value, in: [enabled, enhanced] }] },
      }
    pass: { setting: { name: containerInsights, value: enabled } }
    fail: [{ setting: { name: containerInsights, value: disabled } }, {}]
remedy:
  summary: Switches Container Insights on.
  cost: CloudWatch charges for the metrics and logs of each task.
  edits:
    - set_block: { path: setting, key: { name: containerInsights }, values: { value: '"enabled"' } }
