id: elb_classic_lb_cross_zone_load_balancing_enabled
title: Classic load balancers balance across zones
description: Load then stays even when one zone loses instances.
problem: the load balancer does not balance across zones
fix: Set `cross_zone_load_balancing` to true.
severity: low
checks:
  - resource: [aws_elb]
    require: { path: cross_zone_load_balancing, is: true, default: true }
    pass: [{ cross_zone_load_balancing: true }, {}]
    fail: { cross_zone_load_balancing: false }
remedy:
  summary: Spreads requests over the instances of all zones.
  edits:
    - set: { path: cross_zone_load_balancing, value: true }
