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
    unfixed: [{ engine_version: Elasticsearch_5.6 }]
replaces:
  aws_opensearch_domain: [node_to_node_encryption]
instead: Upgrade a domain that is older than Elasticsearch 6.7, and then switch it on in the console, which keeps the domain.
remedy:
  summary: Encrypts the traffic between a new domain's nodes. Elasticsearch before 6.0 cannot, and is only checked.
  edits:
    - set: { path: node_to_node_encryption.enabled, value: true }
      where: { not: { path: engine_version, matches: '^Elasticsearch_[125][.]' } }
