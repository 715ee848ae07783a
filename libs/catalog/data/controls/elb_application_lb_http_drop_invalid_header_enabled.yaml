id: elb_application_lb_http_drop_invalid_header_enabled
title: Application load balancers drop invalid headers
description: Malformed headers are the raw material of request smuggling.
problem: the load balancer forwards invalid HTTP headers
fix: Set `drop_invalid_header_fields` to true.
severity: medium
checks:
  - resource: [aws_lb, aws_alb]
    unless: { not: { path: load_balancer_type, is: application, default: application } }
    require: { path: drop_invalid_header_fields, is: true }
    pass: [{ drop_invalid_header_fields: true }, { load_balancer_type: network }]
    fail: [{ drop_invalid_header_fields: false }, {}]
remedy:
  summary: Strips headers whose names hold more than letters, digits and hyphens, such as an underscore. The requests still reach their targets.
  edits:
    - set: { path: drop_invalid_header_fields, value: true }
