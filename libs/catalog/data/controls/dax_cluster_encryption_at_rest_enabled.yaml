id: dax_cluster_encryption_at_rest_enabled
title: DAX clusters encrypt their storage
description: DAX writes cached items to disk.
problem: the cluster's storage is not encrypted
fix: Enable server-side encryption.
severity: medium
checks:
  - resource: [aws_dax_cluster]
    require: { path: server_side_encryption.enabled, is: true }
    pass: { server_side_encryption: { enabled: true } }
    fail: [{ server_side_encryption: { enabled: false } }, {}]
