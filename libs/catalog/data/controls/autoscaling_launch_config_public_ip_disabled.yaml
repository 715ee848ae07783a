id: autoscaling_launch_config_public_ip_disabled
title: Launch configurations ask for no public address
description: Every instance of the group would be addressable from the internet.
problem: the launch configuration asks for a public IP address
fix: Set `associate_public_ip_address` to false.
severity: high
checks:
  - resource: [aws_launch_configuration]
    require: { path: associate_public_ip_address, is: false }
    pass: [{ associate_public_ip_address: false }, {}]
    fail: { associate_public_ip_address: true }
replaces:
  aws_launch_configuration: [associate_public_ip_address]
instead: Give the new launch configuration another name, and switch the group to it. Running instances keep the old settings until they are replaced.
no_remedy: Without a public address, traffic from and to the internet can stop.
