id: msk_cluster_not_publicly_accessible
title: MSK clusters are not public
description: Public brokers can be reached from outside the VPC.
problem: the cluster's brokers have public addresses
fix: Set the public access `type` to "DISABLED".
severity: critical
checks:
  - resource: [aws_msk_cluster]
    require:
      { path: broker_node_group_info.connectivity_info.public_access.type, is: DISABLED, default: DISABLED }
    pass: {}
    fail:
      { broker_node_group_info: { connectivity_info: { public_access: { type: SERVICE_PROVIDED_EIPS } } } }
no_remedy: Clients outside the VPC would be cut off.
