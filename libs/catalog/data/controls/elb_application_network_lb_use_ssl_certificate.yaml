id: elb_application_network_lb_use_ssl_certificate
title: TLS listeners use ACM certificates
description: ACM renews its certificates and keeps their private keys.
problem: the listener's certificate is not from ACM
fix: Set `certificate_arn` to an ACM certificate.
severity: medium
checks:
  - resource: [aws_lb_listener, aws_alb_listener]
    unless:
      {
        not:
          {
            any:
              [
                { path: protocol, matches: '(?i)^(https|tls)$' },
                { all: [{ path: protocol, set: false }, { path: certificate_arn, set: true }] },
              ],
          },
      }
    require: { path: certificate_arn, matches: ':acm:' }
    pass: [{ protocol: HTTPS, certificate_arn: 'arn:aws:acm:us-east-1:111122223333:certificate/example' }, {}]
    fail:
      [
        { protocol: HTTPS, certificate_arn: 'arn:aws:iam::111122223333:server-certificate/web' },
        { certificate_arn: 'arn:aws:iam::111122223333:server-certificate/web' },
      ]
no_remedy: The certificate must match the names that clients use, or their connections fail.
