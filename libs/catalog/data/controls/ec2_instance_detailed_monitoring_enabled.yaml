id: ec2_instance_detailed_monitoring_enabled
title: EC2 instances have detailed monitoring
description: Metrics then arrive every minute, not every five.
problem: the instance has no detailed monitoring
fix: Set `monitoring` to true.
severity: low
checks:
  - resource: [aws_instance, aws_spot_instance_request]
    require: { path: monitoring, is: true }
    pass: { monitoring: true }
    fail: [{ monitoring: false }, {}]
replaces:
  aws_spot_instance_request: [monitoring]
instead: Request a second spot instance with the setting, move the work to it, and then retire this one.
remedy:
  summary: Makes the instance report its metrics every minute.
  cost: CloudWatch charges for each of the instance's metrics.
  edits:
    - set: { path: monitoring, value: true }
