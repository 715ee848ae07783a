id: gatewayv2_stage_access_logging_enabled
title: HTTP and WebSocket stages keep access logs
description: Access logs hold each request's caller, route and answer.
problem: the stage keeps no access logs
fix: Give the stage `access_log_settings`.
severity: medium
checks:
  - resource: [aws_apigatewayv2_stage]
    require: { some: access_log_settings }
    pass:
      {
        access_log_settings:
          {
            destination_arn: 'arn:aws:logs:us-east-1:111122223333:log-group:example',
            format: $context.requestId,
          },
      }
    fail: {}
remedy:
  summary: Sends access logs to a log group.
  cost: CloudWatch Logs charges for the logs that it takes in and keeps.
  params:
    log_group_arn: { type: string, description: The ARN of a CloudWatch log group in the same region. }
  edits:
    - set_block:
        path: access_log_settings
        values:
          destination_arn: '{{ params.log_group_arn }}'
          format: '"$context.identity.sourceIp [$context.requestTime] $context.status $context.requestId"'
