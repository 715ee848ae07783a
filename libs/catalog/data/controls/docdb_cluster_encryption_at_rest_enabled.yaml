id: docdb_cluster_encryption_at_rest_enabled
title: DocumentDB clusters encrypt their storage
description: Encryption can only be chosen when a cluster is created.
problem: the cluster's storage is not encrypted
fix: Set `storage_encrypted` to true.
severity: high
checks:
  - resource: [aws_docdb_cluster]
    require: { path: storage_encrypted, is: true }
    pass: { storage_encrypted: true }
    fail: [{ storage_encrypted: false }, {}]
