id: es_domain_encrypted_using_tls_1_2
title: Elasticsearch domains require modern TLS
description: Queries and results are otherwise readable on the way.
problem: the domain does not require HTTPS with TLS 1.2 or later
fix: Leave `enforce_https` true, and set `tls_security_policy` to a TLS 1.2 policy.
severity: medium
checks:
  - resource: [aws_elasticsearch_domain]
    require:
      {
        some: domain_endpoint_options,
        has:
          {
            all:
              [
                { path: enforce_https, is: true, default: true },
                { path: tls_security_policy, matches: 'TLS-1-[23]' },
              ],
          },
      }
    pass: { domain_endpoint_options: { tls_security_policy: Policy-Min-TLS-1-2-2019-07 } }
    fail:
      [
        {
          domain_endpoint_options: { enforce_https: false, tls_security_policy: Policy-Min-TLS-1-2-2019-07 },
        },
        {},
      ]
no_remedy: Clients that connect without TLS would be cut off.
