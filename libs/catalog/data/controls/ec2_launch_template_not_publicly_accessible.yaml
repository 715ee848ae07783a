id: ec2_launch_template_not_publicly_accessible
title: Launch templates ask for no public address
description: Every instance launched from the template would be addressable from the internet.
problem: the launch template asks for a public IP address
fix: Set `associate_public_ip_address` to false on each network interface.
severity: high
checks:
  - resource: [aws_launch_template]
    require: { path: network_interfaces.associate_public_ip_address, is: false }
    pass: [{ network_interfaces: { associate_public_ip_address: false } }, {}]
    fail: { network_interfaces: { associate_public_ip_address: true } }
no_remedy: Without a public address, traffic from and to the internet can stop.
