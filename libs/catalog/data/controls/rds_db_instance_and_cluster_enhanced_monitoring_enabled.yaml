id: rds_db_instance_and_cluster_enhanced_monitoring_enabled
title: RDS instances have enhanced monitoring
description: Enhanced monitoring reports the operating system's metrics, process by process.
problem: the database has no enhanced monitoring
fix: Set `monitoring_interval` to 1 or more, with a monitoring role.
severity: low
checks:
  - resource: [aws_db_instance, aws_rds_cluster_instance]
    require: { all: [{ path: monitoring_interval, at_least: 1 }, { path: monitoring_role_arn, set: true }] }
    pass: { monitoring_interval: 60, monitoring_role_arn: 'arn:aws:iam::111122223333:role/monitoring' }
    fail: [{ monitoring_interval: 0 }, { monitoring_interval: 60 }, {}]
    unfixed: [{ engine: custom-oracle-ee }]
remedy:
  summary: Collects the operating system's metrics every minute. An interval or role that is already set stays. RDS Custom is only checked.
  cost: CloudWatch Logs charges for the logs that it takes in and keeps.
  params:
    monitoring_role_arn:
      type: string
      description: The ARN of a role with the policy `AmazonRDSEnhancedMonitoringRole`.
  edits:
    - set: { path: monitoring_interval, value: 60 }
      where: { not: { path: engine, matches: ^custom- } }
    - set: { path: monitoring_role_arn, value: '{{ params.monitoring_role_arn }}' }
      where: { not: { path: engine, matches: ^custom- } }
