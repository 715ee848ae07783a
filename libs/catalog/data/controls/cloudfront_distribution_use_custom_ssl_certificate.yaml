id: cloudfront_distribution_use_custom_ssl_certificate
title: CloudFront uses your own certificate
description: The default certificate always accepts TLS 1.0.
problem: the distribution uses CloudFront's default certificate
fix: Give `viewer_certificate` an ACM certificate.
severity: low
checks:
  - resource: [aws_cloudfront_distribution]
    require:
      {
        any:
          [
            { path: viewer_certificate.acm_certificate_arn, set: true },
            { path: viewer_certificate.iam_certificate_id, set: true },
          ],
      }
    pass:
      {
        viewer_certificate: { acm_certificate_arn: 'arn:aws:acm:us-east-1:111122223333:certificate/example' },
      }
    fail: { viewer_certificate: { cloudfront_default_certificate: true } }
no_remedy: The certificate must match the names that clients use, or their connections fail.
