id: autoscaling_group_with_lb_use_health_check
title: Load-balanced groups use ELB health checks
description: An instance can pass EC2's checks while its application is down. Applies where the group itself names the load balancer.
problem: the group is behind a load balancer but ignores its health checks
fix: Set `health_check_type` to "ELB".
severity: low
checks:
  - resource: [aws_autoscaling_group]
    unless:
      {
        not:
          {
            any:
              [
                { path: load_balancers, min_items: 1 },
                { path: target_group_arns, min_items: 1 },
                { some: traffic_source },
              ],
          },
      }
    require: { path: health_check_type, matches: ELB }
    pass: [{ load_balancers: [web], health_check_type: ELB }, {}]
    fail: [{ load_balancers: [web], health_check_type: EC2 }, { load_balancers: [web] }]
no_remedy: The group would terminate each instance that fails the load balancer's check.
