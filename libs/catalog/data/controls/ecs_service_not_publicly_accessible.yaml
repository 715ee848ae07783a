id: ecs_service_not_publicly_accessible
title: ECS services ask for no public address
description: Tasks should be reached through a load balancer.
problem: the service gives its tasks public IP addresses
fix: Set `assign_public_ip` to false.
severity: high
checks:
  - resource: [aws_ecs_service]
    require: { path: network_configuration.assign_public_ip, is: false }
    pass: [{ network_configuration: { assign_public_ip: false } }, {}]
    fail: { network_configuration: { assign_public_ip: true } }
no_remedy: Without a public address, traffic from and to the internet can stop.
