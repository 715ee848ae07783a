id: opensearch_domain_encryption_at_rest_enabled
title: OpenSearch domains encrypt their storage
description: It covers indexes, logs and automated snapshots.
problem: the domain is not encrypted at rest
fix: Enable `encrypt_at_rest`.
severity: high
checks:
  - resource: [aws_opensearch_domain]
    require: { path: encrypt_at_rest.enabled, is: true }
    pass: { encrypt_at_rest: { enabled: true } }
    fail: [{ encrypt_at_rest: { enabled: false } }, {}]
