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
