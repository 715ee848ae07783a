id: es_domain_in_vpc
title: Elasticsearch domains are in a VPC
description: Outside a VPC, only the access policy stands between the data and the internet.
problem: the domain has a public endpoint
fix: Give the domain subnets in `vpc_options`.
severity: high
checks:
  - resource: [aws_elasticsearch_domain]
    require: { path: vpc_options.subnet_ids, min_items: 1 }
    pass: { vpc_options: { subnet_ids: [subnet-1] } }
    fail: {}
replaces:
  aws_elasticsearch_domain: [vpc_options]
instead: Create a second domain in the VPC, restore a snapshot into it, and move the clients to it.
no_remedy: Moving to other subnets cuts off the clients that cannot reach them.
