id: opensearch_domain_logs_to_cloudwatch
title: OpenSearch domains publish their logs
description: A domain's logs can be read only through CloudWatch.
problem: the domain does not publish its error and slow logs
fix: Publish "ES_APPLICATION_LOGS", "SEARCH_SLOW_LOGS" and "INDEX_SLOW_LOGS".
severity: medium
checks:
  - resource: [aws_opensearch_domain]
    require:
      {
        all:
          [
            {
              some: log_publishing_options,
              has:
                {
                  all:
                    [{ path: log_type, is: ES_APPLICATION_LOGS }, { path: enabled, is: true, default: true }],
                },
            },
            {
              some: log_publishing_options,
              has:
                {
                  all: [{ path: log_type, is: SEARCH_SLOW_LOGS }, { path: enabled, is: true, default: true }],
                },
            },
            {
              some: log_publishing_options,
              has:
                {
                  all: [{ path: log_type, is: INDEX_SLOW_LOGS }, { path: enabled, is: true, default: true }],
                },
            },
          ],
      }
    pass:
      {
        log_publishing_options:
          [
            {
              log_type: ES_APPLICATION_LOGS,
              cloudwatch_log_group_arn: 'arn:aws:logs:us-east-1:111122223333:log-group:example',
            },
            {
              log_type: SEARCH_SLOW_LOGS,
              cloudwatch_log_group_arn: 'arn:aws:logs:us-east-1:111122223333:log-group:example',
            },
            {
              log_type: INDEX_SLOW_LOGS,
              cloudwatch_log_group_arn: 'arn:aws:logs:us-east-1:111122223333:log-group:example',
            },
          ],
      }
    fail:
      [
        {},
        {
          log_publishing_options:
            {
              log_type: ES_APPLICATION_LOGS,
              cloudwatch_log_group_arn: 'arn:aws:logs:us-east-1:111122223333:log-group:example',
              enabled: false,
            },
        },
      ]
remedy:
  summary: Publishes the error log and both slow logs to a log group.
  cost: CloudWatch Logs charges for the logs that it takes in and keeps.
  params:
    log_group_arn:
      type: string
      description: The ARN of a CloudWatch log group whose resource policy lets `es.amazonaws.com` write to it.
  edits:
    - set_block:
        path: log_publishing_options
        key: { log_type: ES_APPLICATION_LOGS }
        values: { enabled: true, cloudwatch_log_group_arn: '{{ params.log_group_arn }}' }
    - set_block:
        path: log_publishing_options
        key: { log_type: SEARCH_SLOW_LOGS }
        values: { enabled: true, cloudwatch_log_group_arn: '{{ params.log_group_arn }}' }
    - set_block:
        path: log_publishing_options
        key: { log_type: INDEX_SLOW_LOGS }
        values: { enabled: true, cloudwatch_log_group_arn: '{{ params.log_group_arn }}' }
