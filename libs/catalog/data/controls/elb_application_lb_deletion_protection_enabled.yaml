id: elb_application_lb_deletion_protection_enabled
title: Load balancers are protected from deletion
description: A deleted load balancer's DNS name cannot be had back.
problem: the load balancer has no deletion protection
fix: Set `enable_deletion_protection` to true.
severity: medium
checks:
  - resource: [aws_lb, aws_alb]
    require: { path: enable_deletion_protection, is: true }
    pass: { enable_deletion_protection: true }
    fail: [{ enable_deletion_protection: false }, {}]
remedy:
  summary: Protects the load balancer from deletion. An apply that would delete or replace it then fails.
  edits:
    - set: { path: enable_deletion_protection, value: true }
