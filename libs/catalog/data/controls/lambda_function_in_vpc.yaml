id: lambda_function_in_vpc
title: Lambda functions run in a VPC
description: In a VPC, security groups and flow logs apply to the function's traffic.
problem: the function is not attached to a VPC
fix: Give the function subnets and security groups.
severity: low
checks:
  - resource: [aws_lambda_function]
    require: { path: vpc_config.subnet_ids, min_items: 1 }
    pass: { vpc_config: { subnet_ids: [subnet-1], security_group_ids: [sg-1] } }
    fail: {}
no_remedy: In a VPC the function loses its route to the internet and to AWS services, unless the subnets provide one.
