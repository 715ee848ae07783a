id: rds_db_proxy_tls_encryption_enabled
title: RDS proxies require TLS
description: Otherwise credentials and rows may cross the network in clear text.
problem: the proxy accepts connections without TLS
fix: Set `require_tls` to true.
severity: medium
checks:
  - resource: [aws_db_proxy]
    require: { path: require_tls, is: true }
    pass: { require_tls: true }
    fail: [{ require_tls: false }, {}]
no_remedy: Clients that connect without TLS would be cut off.
