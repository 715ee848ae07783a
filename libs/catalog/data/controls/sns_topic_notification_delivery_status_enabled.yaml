id: sns_topic_notification_delivery_status_enabled
title: SNS topics log failed deliveries
description: Otherwise a message that never arrives leaves no trace.
problem: the topic logs no delivery status
fix: Set a failure feedback role for a protocol that the topic delivers to.
severity: low
checks:
  - resource: [aws_sns_topic]
    require:
      {
        any:
          [
            { path: sqs_failure_feedback_role_arn, set: true },
            { path: lambda_failure_feedback_role_arn, set: true },
            { path: http_failure_feedback_role_arn, set: true },
            { path: firehose_failure_feedback_role_arn, set: true },
            { path: application_failure_feedback_role_arn, set: true },
          ],
      }
    pass: { sqs_failure_feedback_role_arn: 'arn:aws:iam::111122223333:role/example' }
    fail: {}
remedy:
  summary: Logs the deliveries to SQS queues that fail.
  cost: CloudWatch Logs charges for the logs that it takes in and keeps.
  params:
    log_role_arn:
      type: string
      description: The ARN of a role that lets SNS write to CloudWatch Logs.
  edits:
    - set: { path: sqs_failure_feedback_role_arn, value: '{{ params.log_role_arn }}' }
