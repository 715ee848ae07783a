id: eks_cluster_endpoint_restrict_public_access
title: EKS API endpoints are private
description: A private endpoint is reachable only from the VPC and the networks connected to it.
problem: the cluster's API endpoint is public
fix: Set `endpoint_public_access` to false, and `endpoint_private_access` to true.
severity: high
checks:
  - resource: [aws_eks_cluster]
    require: { path: vpc_config.endpoint_public_access, is: false, default: true }
    pass: { vpc_config: { endpoint_public_access: false } }
    fail: [{ vpc_config: { endpoint_public_access: true } }, {}]
no_remedy: People and pipelines outside the VPC would lose the cluster's API.
