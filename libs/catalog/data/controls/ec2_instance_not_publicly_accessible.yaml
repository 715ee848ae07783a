id: ec2_instance_not_publicly_accessible
title: EC2 instances ask for no public address
description: 'When the argument is unset, the subnet decides: `vpc_subnet_auto_assign_public_ip_disabled` checks that side.'
problem: the instance asks for a public IP address
fix: Set `associate_public_ip_address` to false.
severity: high
checks:
  - resource: [aws_instance, aws_spot_instance_request]
    require: { path: associate_public_ip_address, is: false }
    pass: [{ associate_public_ip_address: false }, {}]
    fail: { associate_public_ip_address: true }
