id: kinesis_stream_server_side_encryption_enabled
title: Kinesis streams are encrypted
description: Records stay in a stream for its whole retention period.
problem: the stream is not encrypted
fix: Set `encryption_type` to "KMS", with a key.
severity: medium
checks:
  - resource: [aws_kinesis_stream]
    require: { path: encryption_type, is: KMS, default: NONE }
    pass: { encryption_type: KMS, kms_key_id: 'arn:aws:kms:us-east-1:111122223333:key/example' }
    fail: {}
remedy:
  summary: Encrypts new records with your key.
  cost: AWS KMS charges for each request to the key.
  params:
    kms_key_arn:
      type: string
      description: The ARN of a KMS key in the same region, which the stream's producers and consumers must be allowed to use.
  edits:
    - set: { path: encryption_type, value: '"KMS"' }
    - set: { path: kms_key_id, value: '{{ params.kms_key_arn }}' }
