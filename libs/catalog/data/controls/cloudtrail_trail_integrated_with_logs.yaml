id: cloudtrail_trail_integrated_with_logs
title: Trails deliver to CloudWatch Logs
description: Metric filters and alarms can then act on API activity.
problem: the trail does not deliver to CloudWatch Logs
fix: Set `cloud_watch_logs_group_arn` and its role.
severity: medium
checks:
  - resource: [aws_cloudtrail]
    require: { path: cloud_watch_logs_group_arn, set: true }
    pass: { cloud_watch_logs_group_arn: 'arn:aws:logs:us-east-1:111122223333:log-group:example' }
    fail: {}
