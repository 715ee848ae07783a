id: log_group_encryption_at_rest_enabled
title: Log groups encrypt with KMS
description: Reading the logs then also takes permission on the key.
problem: the log group has no KMS key
fix: Give the log group a KMS key.
severity: medium
checks:
  - resource: [aws_cloudwatch_log_group]
    require: { path: kms_key_id, set: true }
    pass: { kms_key_id: 'arn:aws:kms:us-east-1:111122223333:key/example' }
    fail: {}
remedy:
  summary: Encrypts new log events with your key.
  cost: AWS KMS charges for each request to the key.
  params:
    kms_key_arn:
      type: string
      description: The ARN of a KMS key in the same region, which CloudWatch Logs must be allowed to use.
  edits:
    - set: { path: kms_key_id, value: '{{ params.kms_key_arn }}' }
