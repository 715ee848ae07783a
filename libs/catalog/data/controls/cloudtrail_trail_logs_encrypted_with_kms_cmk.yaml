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
remedy:
  summary: Encrypts new log files with your key.
  cost: AWS KMS charges for each request to the key.
  params:
    kms_key_arn:
      type: string
      description: The ARN of a KMS key in the same region, which CloudTrail and the readers of the logs must be allowed to use.
  edits:
    - set: { path: kms_key_id, value: '{{ params.kms_key_arn }}' }
