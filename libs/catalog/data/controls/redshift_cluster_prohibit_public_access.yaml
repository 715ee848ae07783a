id: redshift_cluster_prohibit_public_access
title: Redshift clusters are not public
description: A public cluster is one security group rule away from the internet.
problem: the cluster has a public address
fix: Set `publicly_accessible` to false.
severity: critical
checks:
  - resource: [aws_redshift_cluster]
    require: { path: publicly_accessible, is: false }
    pass: [{ publicly_accessible: false }, {}]
    fail: { publicly_accessible: true }
