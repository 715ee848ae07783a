id: rds_db_instance_encryption_at_rest_enabled
title: RDS instances encrypt their storage
description: Encrypted storage also covers the instance's logs, backups and snapshots.
problem: the database's storage is not encrypted
fix: Set `storage_encrypted` to true.
severity: high
checks:
  - resource: [aws_db_instance]
    require: { path: storage_encrypted, is: true }
    pass: { storage_encrypted: true }
    fail: [{ storage_encrypted: false }, {}]
