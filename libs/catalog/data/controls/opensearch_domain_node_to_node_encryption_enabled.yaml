id: opensearch_domain_node_to_node_encryption_enabled
title: OpenSearch nodes talk over TLS
description: Documents are copied between nodes all the time.
problem: the domain's nodes talk without TLS
fix: Enable `node_to_node_encryption`.
severity: medium
checks:
  - resource: [aws_opensearch_domain]
    require: { path: node_to_node_encryption.enabled, is: true }
    pass: { node_to_node_encryption: { enabled: true } }
    fail: [{ node_to_node_encryption: { enabled: false } }, {}]
