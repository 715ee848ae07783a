id: apigateway_stage_logging_enabled
title: API Gateway stages log requests
description: Without logs there is no record of who called the API.
problem: the stage logs no requests
fix: Give the stage access log settings, or a logging level of "ERROR" or "INFO".
severity: medium
checks:
  - resource: [aws_api_gateway_stage]
    require:
      {
        any:
          [
            { some: access_log_settings },
            {
              companion: aws_api_gateway_method_settings,
              via: stage_name,
              has: { path: settings.logging_level, in: [ERROR, INFO] },
            },
          ],
      }
    pass:
      [
        {
          access_log_settings:
            {
              destination_arn: 'arn:aws:logs:us-east-1:111122223333:log-group:example',
              format: $context.requestId,
            },
        },
        {
          aws_api_gateway_method_settings:
            { stage_name: $self.stage_name, settings: { logging_level: ERROR } },
        },
      ]
    fail: {}
  - resource: [aws_apigatewayv2_stage]
    require:
      {
        any:
          [{ some: access_log_settings }, { path: default_route_settings.logging_level, in: [ERROR, INFO] }],
      }
    pass: { default_route_settings: { logging_level: INFO } }
    fail: {}
remedy:
  summary: Sends access logs to a log group. For a REST API, the account's API Gateway settings must already name a CloudWatch role.
  cost: CloudWatch Logs charges for the logs that it takes in and keeps.
  params:
    log_group_arn: { type: string, description: The ARN of a CloudWatch log group in the same region. }
  edits:
    - set_block:
        path: access_log_settings
        values:
          destination_arn: '{{ params.log_group_arn }}'
          format: '"$context.identity.sourceIp [$context.requestTime] $context.status $context.requestId"'
