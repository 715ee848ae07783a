id: elb_application_lb_desync_mitigation_mode
title: Application load balancers resist desync attacks
description: In monitor mode, smuggled requests reach the targets.
problem: the load balancer only monitors ambiguous requests
fix: Set `desync_mitigation_mode` to "defensive" or "strictest".
severity: medium
checks:
  - resource: [aws_lb, aws_alb]
    require: { path: desync_mitigation_mode, in: [defensive, strictest], default: defensive }
    pass: [{ desync_mitigation_mode: strictest }, {}]
    fail: { desync_mitigation_mode: monitor }
no_remedy: A stricter mode blocks requests that pass now.
