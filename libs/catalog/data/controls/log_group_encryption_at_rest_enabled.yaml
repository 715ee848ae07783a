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
