id: cloudfront_distribution_uses_recommended_tls_security_policy
title: CloudFront requires modern TLS
description: The default policy accepts TLS 1.0.
problem: the distribution accepts old TLS versions or ciphers
fix: Set `minimum_protocol_version` to "TLSv1.2_2021" or later.
severity: medium
checks:
  - resource: [aws_cloudfront_distribution]
    require: { path: viewer_certificate.minimum_protocol_version, matches: '^TLSv1[.](2_202|3)' }
    pass: { viewer_certificate: { minimum_protocol_version: TLSv1.2_2021 } }
    fail: [{ viewer_certificate: { minimum_protocol_version: TLSv1 } }, {}]
