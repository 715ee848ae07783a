id: ec2_instance_not_publicly_accessible
title: EC2 instances ask for no public address
description: 'When the argument is unset, the subnet decides: `vpc_subnet_auto_assign_public_ip_disabled` checks that side.'
problem: the instance asks for a public IP address
fix: Set `associate_public_ip_address` to false, and attach no Elastic IP.
severity: high
checks:
  - resource: [aws_instance, aws_spot_instance_request]
    require:
      {
        all:
          [
            { path: associate_public_ip_address, is: false },
            { not: { companion: aws_eip, via: instance } },
            { not: { companion: aws_eip_association, via: instance_id } },
          ],
      }
    pass: [{ associate_public_ip_address: false }, {}]
    fail:
      [
        { associate_public_ip_address: true },
        { aws_eip: { instance: $self.id } },
        { aws_eip_association: { instance_id: $self.id } },
      ]
replaces:
  aws_instance: [associate_public_ip_address]
  aws_spot_instance_request: [associate_public_ip_address]
instead: Make an image of the instance, start a private one from it, and then retire this one.
no_remedy: Without a public address, traffic from and to the internet can stop.
