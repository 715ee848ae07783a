id: dynamodb_table_encryption_enabled
title: DynamoDB tables encrypt with a key of the account
description: The use of an AWS-owned key shows in none of your logs.
problem: the table is encrypted only with a key that AWS owns
fix: Enable server-side encryption.
severity: medium
checks:
  - resource: [aws_dynamodb_table]
    require: { path: server_side_encryption.enabled, is: true }
    pass: { server_side_encryption: { enabled: true } }
    fail: [{ server_side_encryption: { enabled: false } }, {}]
    unfixed:
      - stream_enabled: true
        stream_view_type: NEW_AND_OLD_IMAGES
        replica: { region_name: us-east-1 }
remedy:
  summary: Encrypts the table with your key, while it stays in use. A table with replicas is only checked, since each needs a key in its own region.
  cost: AWS KMS charges for each request to the key.
  params:
    kms_key_arn:
      type: string
      description: The ARN of a KMS key in the same region, which the table's readers and writers must be allowed to use.
  edits:
    - set_block:
        path: server_side_encryption
        values: { enabled: true, kms_key_arn: '{{ params.kms_key_arn }}' }
      where: { not: { some: replica } }
