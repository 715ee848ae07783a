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
