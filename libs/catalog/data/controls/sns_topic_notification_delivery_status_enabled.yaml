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
