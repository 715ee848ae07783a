id: cloudfront_distribution_sni_enabled
title: CloudFront uses SNI
description: Dedicated addresses serve only clients too old for modern TLS.
problem: the distribution serves HTTPS from dedicated addresses
fix: Set `ssl_support_method` to "sni-only".
severity: low
checks:
  - resource: [aws_cloudfront_distribution]
    require: { path: viewer_certificate.ssl_support_method, is: sni-only, default: sni-only }
    pass: { viewer_certificate: { ssl_support_method: sni-only } }
    fail: { viewer_certificate: { ssl_support_method: vip } }
no_remedy: Clients that send no server name would be cut off.
