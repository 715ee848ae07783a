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
    unfixed: [{ node_type: dax.r3.large }]
replaces:
  aws_dax_cluster: [server_side_encryption]
instead: Create a second, encrypted cluster, and move the clients to it. Its cache fills again from the table.
remedy:
  summary: Encrypts a new cluster, unless its nodes are of the r3 family, which cannot be.
  edits:
    - set: { path: server_side_encryption.enabled, value: true }
      where: { not: { path: node_type, matches: '^dax[.]r3[.]' } }
