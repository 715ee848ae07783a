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
remedy:
  summary: Encrypts the cluster's secrets with your key. This cannot be undone, so a plan without it replaces the cluster.
  cost: AWS KMS charges for each request to the key.
  irreversible: true
  params:
    kms_key_arn:
      type: string
      description: The ARN of a KMS key in the same region, which the cluster's role and whoever applies must be allowed to use.
  edits:
    - set_block:
        path: encryption_config
        values: { resources: '["secrets"]', provider.key_arn: '{{ params.kms_key_arn }}' }
