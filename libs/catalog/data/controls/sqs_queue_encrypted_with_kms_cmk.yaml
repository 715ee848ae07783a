id: sqs_queue_encrypted_with_kms_cmk
title: SQS queues encrypt with your own key
description: You set the policy of your own key, and can revoke it.
problem: the queue is not encrypted with a customer managed key
fix: Set `kms_master_key_id` to your own key.
severity: medium
checks:
  - resource: [aws_sqs_queue]
    require:
      {
        all:
          [{ path: kms_master_key_id, set: true }, { not: { path: kms_master_key_id, matches: alias/aws/ } }],
      }
    pass: { kms_master_key_id: 'arn:aws:kms:us-east-1:111122223333:key/example' }
    fail: [{ kms_master_key_id: alias/aws/sqs }, {}, { sqs_managed_sse_enabled: true }]
remedy:
  summary: Encrypts new messages with your key.
  cost: AWS KMS charges for each request to the key.
  params:
    kms_key_arn:
      type: string
      description: The ARN of a KMS key in the same region, which every sender and receiver, AWS services too, must be allowed to use.
  edits:
    - set: { path: kms_master_key_id, value: '{{ params.kms_key_arn }}' }
    - set: { path: sqs_managed_sse_enabled, value: 'null', keep: false }
