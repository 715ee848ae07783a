id: elb_classic_lb_use_tls_https_listeners
title: Classic load balancers listen with TLS
description: Traffic between clients and the load balancer is otherwise readable on the way.
problem: a listener accepts traffic without TLS
fix: Set each listener's `lb_protocol` to "https" or "ssl".
severity: medium
checks:
  - resource: [aws_elb]
    require: { every: listener, has: { path: lb_protocol, matches: '(?i)^(https|ssl)$' } }
    pass: { listener: { lb_protocol: https } }
    fail: { listener: { lb_protocol: http } }
no_remedy: Clients that connect without TLS would be cut off.
