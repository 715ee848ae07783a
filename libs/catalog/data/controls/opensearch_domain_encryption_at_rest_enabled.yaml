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
    unfixed: [{ cluster_config: { instance_type: t2.small.search } }]
replaces:
  aws_opensearch_domain: [encrypt_at_rest]
instead: Upgrade a domain that is older than Elasticsearch 6.7, and then switch it on in the console, which keeps the domain.
remedy:
  summary: Encrypts a new domain. Elasticsearch before 5.1, and the t2, m3 and r3 families, cannot be, and are only checked.
  edits:
    - set: { path: encrypt_at_rest.enabled, value: true }
      where:
        not:
          any:
            - { path: engine_version, matches: '^Elasticsearch_([12][.]|5[.]0)' }
            - { path: cluster_config.instance_type, matches: '^(t2|m3|r3)[.]' }
