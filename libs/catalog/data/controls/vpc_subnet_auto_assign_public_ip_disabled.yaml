id: vpc_subnet_auto_assign_public_ip_disabled
title: Subnets assign no public addresses
description: A public address should be a choice made for one instance.
problem: the subnet gives every instance a public IP address
fix: Set `map_public_ip_on_launch` to false.
severity: medium
checks:
  - resource: [aws_subnet]
    require: { path: map_public_ip_on_launch, is: false }
    pass: [{ map_public_ip_on_launch: false }, {}]
    fail: { map_public_ip_on_launch: true }
no_remedy: Without a public address, traffic from and to the internet can stop.
