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
