id: cloudfront_distribution_uses_recommended_tls_security_policy
title: CloudFront requires modern TLS
description: The default policy accepts TLS 1.0. So does CloudFront's default certificate, whatever the policy says.
problem: the distribution accepts old TLS versions or ciphers
fix: Set `minimum_protocol_version` to "TLSv1.2_2021" or later, with a certificate of your own.
severity: medium
checks:
  - resource: [aws_cloudfront_distribution]
    require:
      {
        all:
          [
            { path: viewer_certificate.minimum_protocol_version, matches: '^TLSv1[.](2_202|3)' },
            {
              any:
                [
                  { path: viewer_certificate.cloudfront_default_certificate, is: false },
                  { path: viewer_certificate.acm_certificate_arn, set: true },
                  { path: viewer_certificate.iam_certificate_id, set: true },
                ],
            },
          ],
      }
    pass:
      {
        viewer_certificate:
          {
            acm_certificate_arn: 'arn:aws:acm:us-east-1:111122223333:certificate/example',
            minimum_protocol_version: TLSv1.2_2021,
          },
      }
    fail:
      [
        { viewer_certificate: { minimum_protocol_version: TLSv1 } },
        {},
        {
          viewer_certificate:
            { cloudfront_default_certificate: true, minimum_protocol_version: TLSv1.2_2021 },
        },
      ]
no_remedy: Clients with an older TLS version or cipher would be cut off.
