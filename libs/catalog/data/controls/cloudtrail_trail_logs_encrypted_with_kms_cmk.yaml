id: cloudtrail_trail_logs_encrypted_with_kms_cmk
title: Trails encrypt with KMS
description: Reading the logs then also takes permission on the key.
problem: the trail has no KMS key
fix: Set `kms_key_id`.
severity: medium
checks:
  - resource: [aws_cloudtrail]
    require: { path: kms_key_id, set: true }
    pass: { kms_key_id: 'arn:aws:kms:us-east-1:111122223333:key/example' }
    fail: {}
