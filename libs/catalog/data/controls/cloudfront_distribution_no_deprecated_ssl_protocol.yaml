id: cloudfront_distribution_no_deprecated_ssl_protocol
title: CloudFront offers origins no SSLv3
description: SSLv3 has been broken since 2014.
problem: a custom origin may be reached over SSLv3
fix: Take "SSLv3" out of `origin_ssl_protocols`.
severity: medium
checks:
  - resource: [aws_cloudfront_distribution]
    require: { not: { path: origin.custom_origin_config.origin_ssl_protocols, includes: SSLv3 } }
    pass: { origin: { custom_origin_config: { origin_ssl_protocols: [TLSv1.2] } } }
    fail: { origin: { custom_origin_config: { origin_ssl_protocols: [SSLv3, TLSv1.2] } } }
no_remedy: An origin that speaks only SSLv3 would become unreachable.
