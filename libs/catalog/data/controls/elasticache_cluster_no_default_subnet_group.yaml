id: elasticache_cluster_no_default_subnet_group
title: ElastiCache clusters have their own subnet group
description: The default group is made of the default VPC's public subnets.
problem: the cluster uses the default subnet group
fix: Set `subnet_group_name` to a group of private subnets.
severity: medium
checks:
  - resource: [aws_elasticache_cluster]
    unless: { path: replication_group_id, set: true }
    require: { not: { path: subnet_group_name, is: default, default: default } }
    pass: { subnet_group_name: private }
    fail: [{ subnet_group_name: default }, {}]
replaces:
  aws_elasticache_cluster: [subnet_group_name]
instead: Create a second cache in the new subnets, from a backup if it has one, and move the clients to it.
no_remedy: Moving to other subnets cuts off the clients that cannot reach them.
