id: autoscaling_group_multiple_az_configured
title: Auto Scaling groups span zones
description: A subnet's id does not name its zone, so the check counts subnets.
problem: the group has fewer than two subnets or zones
fix: Give it subnets in two or more availability zones.
severity: medium
checks:
  - resource: [aws_autoscaling_group]
    require:
      { any: [{ path: vpc_zone_identifier, min_items: 2 }, { path: availability_zones, min_items: 2 }] }
    pass: { vpc_zone_identifier: [subnet-1, subnet-2] }
    fail: { vpc_zone_identifier: [subnet-1] }
no_remedy: Only the network's owner knows which subnet in another zone has the right routes.
