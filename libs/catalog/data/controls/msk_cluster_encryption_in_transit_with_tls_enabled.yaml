id: msk_cluster_encryption_in_transit_with_tls_enabled
title: MSK clusters use TLS
description: Covers both clients' connections and those between brokers.
problem: the cluster allows traffic without TLS
fix: Set `client_broker` to "TLS", and `in_cluster` to true.
severity: medium
checks:
  - resource: [aws_msk_cluster]
    require:
      {
        every: encryption_info.encryption_in_transit,
        has:
          {
            all:
              [
                { path: client_broker, is: TLS, default: TLS, default_since: '3.0' },
                { path: in_cluster, is: true, default: true },
              ],
          },
      }
    pass: [{ encryption_info: { encryption_in_transit: { client_broker: TLS } } }, {}]
    fail:
      [
        { encryption_info: { encryption_in_transit: { client_broker: TLS_PLAINTEXT } } },
        { encryption_info: { encryption_in_transit: { in_cluster: true } } },
      ]
