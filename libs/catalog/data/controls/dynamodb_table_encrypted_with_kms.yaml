id: dynamodb_table_encrypted_with_kms
title: DynamoDB tables encrypt with your own key
description: You set the policy of your own key, and can revoke it.
problem: the table is not encrypted with a customer managed key
fix: Enable server-side encryption, with a `kms_key_arn`.
severity: medium
checks:
  - resource: [aws_dynamodb_table]
    require:
      {
        all:
          [
            { path: server_side_encryption.enabled, is: true },
            { path: server_side_encryption.kms_key_arn, set: true },
          ],
      }
    pass:
      {
        server_side_encryption:
          { enabled: true, kms_key_arn: 'arn:aws:kms:us-east-1:111122223333:key/example' },
      }
    fail: [{ server_side_encryption: { enabled: true } }, {}]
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
