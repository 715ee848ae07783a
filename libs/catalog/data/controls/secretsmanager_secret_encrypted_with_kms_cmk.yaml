id: secretsmanager_secret_encrypted_with_kms_cmk
title: Secrets encrypt with your own key
description: The AWS managed key admits every principal of the account that may read the secret.
problem: the secret is not encrypted with a customer managed key
fix: Set `kms_key_id` to your own key.
severity: medium
checks:
  - resource: [aws_secretsmanager_secret]
    require: { all: [{ path: kms_key_id, set: true }, { not: { path: kms_key_id, matches: alias/aws/ } }] }
    pass: { kms_key_id: 'arn:aws:kms:us-east-1:111122223333:key/example' }
    fail: [{ kms_key_id: alias/aws/secretsmanager }, {}]
remedy:
  summary: Encrypts the secret with your key.
  cost: AWS KMS charges for each request to the key.
  params:
    kms_key_arn:
      type: string
      description: The ARN of a KMS key in the same region, which the secret's readers and writers must be allowed to use.
  edits:
    - set: { path: kms_key_id, value: '{{ params.kms_key_arn }}' }
