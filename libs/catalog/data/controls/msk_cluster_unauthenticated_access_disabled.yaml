id: msk_cluster_unauthenticated_access_disabled
title: MSK clusters authenticate clients
description: A cluster with no authentication configured accepts everyone who reaches it.
problem: the cluster accepts clients without credentials
fix: Configure IAM, SCRAM or TLS authentication, and leave `unauthenticated` false.
severity: high
checks:
  - resource: [aws_msk_cluster]
    require:
      {
        some: client_authentication,
        has:
          {
            all:
              [
                { path: unauthenticated, is: false },
                { any: [{ path: sasl.iam, is: true }, { path: sasl.scram, is: true }, { some: tls }] },
              ],
          },
      }
    pass: { client_authentication: { sasl: { iam: true } } }
    fail: [{ client_authentication: { unauthenticated: true, sasl: { iam: true } } }, {}]
no_remedy: Clients that have no credentials would be cut off.
