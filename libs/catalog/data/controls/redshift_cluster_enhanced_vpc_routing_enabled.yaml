id: redshift_cluster_enhanced_vpc_routing_enabled
title: Redshift traffic stays in the VPC
description: Security groups, endpoints and flow logs then apply to that traffic.
problem: the cluster's COPY and UNLOAD traffic bypasses the VPC
fix: Set `enhanced_vpc_routing` to true.
severity: medium
checks:
  - resource: [aws_redshift_cluster]
    require: { path: enhanced_vpc_routing, is: true }
    pass: { enhanced_vpc_routing: true }
    fail: [{ enhanced_vpc_routing: false }, {}]
no_remedy: Loading and unloading data stops unless the VPC has a route to S3.
