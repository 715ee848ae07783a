id: cloudwatch_alarm_action_enabled
title: Alarms have an action
description: An alarm without an action tells nobody.
problem: the alarm has no action
fix: List a target in `alarm_actions`.
severity: medium
checks:
  - resource: [aws_cloudwatch_metric_alarm]
    require:
      {
        any:
          [
            { path: alarm_actions, min_items: 1 },
            { path: insufficient_data_actions, min_items: 1 },
            { path: ok_actions, min_items: 1 },
          ],
      }
    pass: { alarm_actions: ['arn:aws:sns:us-east-1:111122223333:example'] }
    fail: [{ alarm_actions: [] }, {}]
remedy:
  summary: Makes an alarm that has no action notify a topic.
  cost: SNS charges for each notification.
  params:
    alarm_topic_arn:
      type: string
      description: The ARN of an SNS topic in the same region that CloudWatch may publish to.
  edits:
    - list_add: { path: alarm_actions, values: ['{{ params.alarm_topic_arn }}'] }
