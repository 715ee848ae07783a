id: opensearch_domain_fine_grained_access_enabled
title: OpenSearch domains have fine-grained access control
description: It limits users to single indexes, documents and fields.
problem: the domain has no fine-grained access control
fix: Enable `advanced_security_options`.
severity: medium
checks:
  - resource: [aws_opensearch_domain]
    require: { path: advanced_security_options.enabled, is: true }
    pass: { advanced_security_options: { enabled: true } }
    fail: [{ advanced_security_options: { enabled: false } }, {}]
no_remedy: Clients that have no credentials would be cut off.
