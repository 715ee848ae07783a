id: redshift_cluster_prohibit_public_access
title: Redshift clusters are not public
description: A public cluster is one security group rule away from the internet. Before version 6 of the provider, a cluster is public unless told otherwise.
problem: the cluster may get a public address
fix: Set `publicly_accessible` to false.
severity: critical
checks:
  - resource: [aws_redshift_cluster]
    require: { path: publicly_accessible, is: false, default: false, default_since: '6.0' }
    pass: { publicly_accessible: false }
    fail: [{ publicly_accessible: true }, {}]
no_remedy: Clients outside the VPC would be cut off.
