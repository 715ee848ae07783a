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
