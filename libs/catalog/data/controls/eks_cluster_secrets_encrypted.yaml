id: eks_cluster_secrets_encrypted
title: EKS clusters encrypt secrets with KMS
description: With your own key, you control and log who can decrypt Kubernetes secrets.
problem: the cluster's secrets are not encrypted with a KMS key
fix: Add an encryption configuration for "secrets".
severity: medium
checks:
  - resource: [aws_eks_cluster]
    require: { path: encryption_config.resources, includes: secrets }
    pass:
      {
        encryption_config:
          { resources: [secrets], provider: { key_arn: 'arn:aws:kms:us-east-1:111122223333:key/example' } },
      }
    fail: {}
