id: elb_application_network_lb_https_tls_listener_recommended_security_policy
title: TLS listeners use a modern policy
description: The default policy still accepts TLS 1.0.
problem: the listener's security policy lacks TLS 1.3 or allows versions before 1.2
fix: Set `ssl_policy` to one such as "ELBSecurityPolicy-TLS13-1-2-Res-2021-06".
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
    require: { path: ssl_policy, matches: '^ELBSecurityPolicy-TLS13-1-[23]-' }
    pass: [{ protocol: HTTPS, ssl_policy: ELBSecurityPolicy-TLS13-1-2-Res-2021-06 }, {}]
    fail:
      [
        { protocol: HTTPS, ssl_policy: ELBSecurityPolicy-2016-08 },
        { protocol: HTTPS },
        { certificate_arn: 'arn:aws:acm:us-east-1:111122223333:certificate/example' },
      ]
no_remedy: Clients with an older TLS version or cipher would be cut off.
