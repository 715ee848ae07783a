id: cloudwatch_alarm_action_enabled_check
title: Alarms' actions are switched on
description: A muted alarm changes state and tells nobody.
problem: the alarm's actions are switched off
fix: Set `actions_enabled` to true.
severity: medium
checks:
  - resource: [aws_cloudwatch_metric_alarm]
    require: { path: actions_enabled, is: true, default: true }
    pass: [{ actions_enabled: true }, {}]
    fail: { actions_enabled: false }
    unfixed: [{ actions_enabled: false, alarm_actions: [arn:aws:automate:eu-west-1:ec2:terminate] }]
remedy:
  summary: Switches the alarm's notifications on. An alarm that would stop, scale or invoke something is only checked.
  cost: SNS charges for each notification.
  edits:
    - set: { path: actions_enabled, value: true }
      where:
        not:
          any:
            - { path: alarm_actions, includes_match: '^arn:[^:]+:(automate|swf|autoscaling|lambda|ssm)' }
            - { path: ok_actions, includes_match: '^arn:[^:]+:(automate|swf|autoscaling|lambda|ssm)' }
            - path: insufficient_data_actions
              includes_match: ^arn:[^:]+:(automate|swf|autoscaling|lambda|ssm)
