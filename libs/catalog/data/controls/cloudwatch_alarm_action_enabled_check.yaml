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
