id: vpc_default_security_group_restricts_all_traffic
title: Default security groups allow nothing
description: Anything launched without a group gets the default one, which AWS creates with open rules.
problem: the VPC's default security group is unmanaged, or has rules
fix: Manage the default security group, with no ingress or egress rules.
severity: high
checks:
  - resource: [aws_vpc]
    require: { companion: aws_default_security_group, via: vpc_id }
    pass: { aws_default_security_group: { vpc_id: $self.id } }
    fail: {}
  - resource: [aws_default_security_group]
    require: { not: { any: [{ some: ingress }, { some: egress }] } }
    pass: {}
    fail: { egress: { protocol: '-1', from_port: 0, to_port: 0, cidr_blocks: [0.0.0.0/0] } }
no_remedy: Whatever uses the default security group would lose all its traffic.
