id: sns_topic_encrypted_at_rest
title: SNS topics are encrypted
description: SNS stores messages in clear text unless the topic has a key.
problem: the topic is not encrypted
fix: Set `kms_master_key_id`.
severity: medium
checks:
  - resource: [aws_sns_topic]
    require: { path: kms_master_key_id, set: true }
    pass: { kms_master_key_id: alias/aws/sns }
    fail: {}
remedy:
  summary: Encrypts new messages with your key.
  cost: AWS KMS charges for each request to the key.
  params:
    kms_key_arn:
      type: string
      description: The ARN of a KMS key in the same region, which every publisher, AWS services too, must be allowed to use.
  edits:
    - set: { path: kms_master_key_id, value: '{{ params.kms_key_arn }}' }
