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
