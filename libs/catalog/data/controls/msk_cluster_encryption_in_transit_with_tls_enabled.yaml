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
      - { encryption_info: { encryption_in_transit: { client_broker: TLS_PLAINTEXT } } }
      - { encryption_info: { encryption_in_transit: { in_cluster: true } } }
      - { encryption_info: { encryption_in_transit: { client_broker: TLS, in_cluster: false } } }
replaces:
  aws_msk_cluster: [encryption_info.encryption_in_transit.in_cluster]
instead: Create a second cluster with the setting, mirror the topics to it, and move the clients. A change to `client_broker` alone is made in place.
no_remedy: Clients that connect without TLS would be cut off.
