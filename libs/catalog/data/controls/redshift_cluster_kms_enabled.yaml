id: redshift_cluster_kms_enabled
title: Redshift clusters encrypt with KMS
description: You set the policy of your own key, and can revoke it.
problem: the cluster is not encrypted with a KMS key
fix: Set `encrypted` to true, and set `kms_key_id`.
severity: medium
checks:
  - resource: [aws_redshift_cluster]
    require:
      {
        all:
          [
            { path: encrypted, is: true, default: true, default_since: '6.0' },
            { path: kms_key_id, set: true },
          ],
      }
    pass: { encrypted: true, kms_key_id: 'arn:aws:kms:us-east-1:111122223333:key/example' }
    fail: [{ encrypted: false }, {}, { kms_key_id: 'arn:aws:kms:us-east-1:111122223333:key/example' }]
remedy:
  summary: Encrypts the cluster with your key. A live cluster can be read-only while AWS encrypts its data.
  cost: AWS KMS charges for each request to the key.
  params:
    kms_key_arn:
      type: string
      description: The ARN of a KMS key in the same region, which whoever applies must be allowed to use.
  edits:
    - set: { path: encrypted, value: true }
    - set: { path: kms_key_id, value: '{{ params.kms_key_arn }}' }
