id: sqs_queue_encrypted_at_rest
title: SQS queues are encrypted
description: SQS encrypts a new queue unless told not to. Before version 4.36 of the provider, an unset argument means that it should not.
problem: the queue may not be encrypted
fix: Set `sqs_managed_sse_enabled` to true, or give a KMS key.
severity: medium
checks:
  - resource: [aws_sqs_queue]
    require:
      {
        any:
          [
            { path: sqs_managed_sse_enabled, is: true, default: true, default_since: '4.36' },
            { path: kms_master_key_id, set: true },
          ],
      }
    pass:
      [
        { sqs_managed_sse_enabled: true },
        { kms_master_key_id: 'arn:aws:kms:us-east-1:111122223333:key/example' },
      ]
    fail: [{ sqs_managed_sse_enabled: false }, {}]
remedy:
  summary: Encrypts new messages with SQS's own keys. SQS then takes only signed requests over HTTPS, as the AWS SDKs send them.
  min_provider: '4.0'
  edits:
    - set: { path: sqs_managed_sse_enabled, value: true }
