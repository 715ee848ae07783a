id: cloudwatch_log_group_retention_period_365
title: Log groups keep a year of logs
description: Incidents are often found months after they began.
problem: the log group keeps its logs for less than a year
fix: Set the retention to 365 days or more, or to 0 for ever.
severity: medium
checks:
  - resource: [aws_cloudwatch_log_group]
    require: { any: [{ path: retention_in_days, at_least: 365 }, { path: retention_in_days, is: 0 }] }
    pass: [{ retention_in_days: 365 }, { retention_in_days: 0 }, {}]
    fail: { retention_in_days: 90 }
remedy:
  summary: Raises a shorter retention to 365 days. A group of the delivery class, whose retention is fixed, is only checked.
  cost: CloudWatch Logs charges for keeping the logs longer.
  edits:
    - set: { path: retention_in_days, value: 365 }
      where: { not: { path: log_group_class, is: DELIVERY } }
