id: lambda_function_multiple_az_configured
title: Lambda functions in a VPC span zones
description: A subnet's id does not name its zone, so the check counts subnets.
problem: the function has only one subnet
fix: Give it subnets in two or more availability zones.
severity: medium
checks:
  - resource: [aws_lambda_function]
    unless: { not: { path: vpc_config.subnet_ids, min_items: 1 } }
    require: { path: vpc_config.subnet_ids, min_items: 2 }
    pass: [{ vpc_config: { subnet_ids: [subnet-1, subnet-2], security_group_ids: [sg-1] } }, {}]
    fail: { vpc_config: { subnet_ids: [subnet-1], security_group_ids: [sg-1] } }
no_remedy: Only the network's owner knows which subnet in another zone has the right routes.
