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
remedy:
  summary: Sends the trail's events to a log group too.
  cost: CloudWatch Logs charges for the logs that it takes in and keeps.
  params:
    log_group_arn: { type: string, description: The ARN of a CloudWatch log group in the same region. }
    log_role_arn:
      type: string
      description: The ARN of a role that lets CloudTrail write to the log group.
  edits:
    - set:
        path: cloud_watch_logs_group_arn
        value: format("%s:*", trimsuffix({{ params.log_group_arn }}, ":*"))
    - set: { path: cloud_watch_logs_role_arn, value: '{{ params.log_role_arn }}', keep: false }
