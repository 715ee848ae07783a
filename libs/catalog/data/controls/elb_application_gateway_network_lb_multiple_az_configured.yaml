id: elb_application_gateway_network_lb_multiple_az_configured
title: Load balancers span zones
description: A load balancer takes one subnet per zone, so one subnet is one zone.
problem: the load balancer has fewer than two subnets
fix: Give it subnets in two or more availability zones.
severity: medium
checks:
  - resource: [aws_lb, aws_alb]
    require: { any: [{ path: subnets, min_items: 2 }, { path: subnet_mapping, min_items: 2 }] }
    pass:
      [
        { subnets: [subnet-1, subnet-2] },
        { subnets: null, subnet_mapping: [{ subnet_id: subnet-1 }, { subnet_id: subnet-2 }] },
      ]
    fail: [{ subnets: [subnet-1] }, { subnets: null, subnet_mapping: { subnet_id: subnet-1 } }]
no_remedy: Only the network's owner knows which subnet in another zone has the right routes.
