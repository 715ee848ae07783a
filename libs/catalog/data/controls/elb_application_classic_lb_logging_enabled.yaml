id: elb_application_classic_lb_logging_enabled
title: Load balancers log requests
description: Access logs hold each request's client, path and answer. Network and gateway load balancers are exempt.
problem: the load balancer keeps no access logs
fix: Enable access logs, with a bucket.
severity: medium
checks:
  - resource: [aws_lb, aws_alb]
    unless: { not: { path: load_balancer_type, is: application, default: application } }
    require: { path: access_logs.enabled, is: true }
    pass: [{ access_logs: { bucket: logs, enabled: true } }, { load_balancer_type: network }]
    fail: [{ access_logs: { bucket: logs } }, {}]
  - resource: [aws_elb]
    require: { some: access_logs, has: { path: enabled, is: true, default: true } }
    pass: { access_logs: { bucket: logs } }
    fail: [{ access_logs: { bucket: logs, enabled: false } }, {}]
remedy:
  summary: Sends access logs to a bucket. A bucket that the load balancer already names stays.
  cost: S3 charges for storing the logs.
  params:
    log_bucket:
      type: string
      description: The name of a bucket in the same region whose policy lets Elastic Load Balancing write to it.
  edits:
    - set_block: { path: access_logs, values: { enabled: true, bucket: '{{ params.log_bucket }}' } }
