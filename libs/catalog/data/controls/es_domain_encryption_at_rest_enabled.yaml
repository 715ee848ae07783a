id: es_domain_encryption_at_rest_enabled
title: Elasticsearch domains encrypt their storage
description: It covers indexes, logs and automated snapshots.
problem: the domain is not encrypted at rest
fix: Enable `encrypt_at_rest`.
severity: high
checks:
  - resource: [aws_elasticsearch_domain]
    require: { path: encrypt_at_rest.enabled, is: true }
    pass: { encrypt_at_rest: { enabled: true } }
    fail: [{ encrypt_at_rest: { enabled: false } }, {}]
    unfixed:
      - { elasticsearch_version: null }
      - { cluster_config: { instance_type: t2.small.elasticsearch } }
replaces:
  aws_elasticsearch_domain: [encrypt_at_rest]
instead: Upgrade a domain that is older than Elasticsearch 6.7, and then switch it on in the console, which keeps the domain.
remedy:
  summary: Encrypts a new domain. Versions before 5.1, and the t2, m3 and r3 families, cannot be, and are only checked.
  edits:
    - set: { path: encrypt_at_rest.enabled, value: true }
      where:
        not:
          any:
            - { path: elasticsearch_version, default: '1.5', matches: '^([12][.]|5[.]0)' }
            - { path: cluster_config.instance_type, matches: '^(t2|m3|r3)[.]' }
