id: ec2_instance_detailed_monitoring_enabled
title: EC2 instances have detailed monitoring
description: Metrics then arrive every minute, not every five. If the instance does not say, a launch template of the same module decides.
problem: the instance has no detailed monitoring
fix: Set `monitoring` to true.
severity: low
checks:
  - resource: [aws_instance, aws_spot_instance_request]
    require:
      any:
        - { path: monitoring, is: true }
        - all:
            - { path: monitoring, set: false }
            - uses: aws_launch_template
              via: launch_template
              has: { path: monitoring.enabled, is: true }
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
