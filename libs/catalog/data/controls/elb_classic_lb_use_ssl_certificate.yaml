id: elb_classic_lb_use_ssl_certificate
title: Classic load balancers use ACM certificates
description: ACM renews its certificates and keeps their private keys.
problem: a listener's certificate is not from ACM
fix: Set `ssl_certificate_id` to an ACM certificate.
severity: medium
checks:
  - resource: [aws_elb]
    require:
      {
        every: listener,
        has:
          {
            any:
              [
                { not: { path: lb_protocol, matches: '(?i)^(https|ssl)$' } },
                { path: ssl_certificate_id, matches: ':acm:' },
              ],
          },
      }
    pass:
      {
        listener:
          {
            lb_protocol: https,
            ssl_certificate_id: 'arn:aws:acm:us-east-1:111122223333:certificate/example',
          },
      }
    fail:
      {
        listener:
          { lb_protocol: https, ssl_certificate_id: 'arn:aws:iam::111122223333:server-certificate/web' },
      }
no_remedy: The certificate must match the names that clients use, or their connections fail.
