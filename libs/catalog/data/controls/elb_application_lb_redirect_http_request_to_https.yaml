id: elb_application_lb_redirect_http_request_to_https
title: HTTP listeners redirect to HTTPS
description: Clients that start on HTTP are then moved to TLS before they send anything more. An application listener with neither `protocol` nor a certificate is HTTP.
problem: the HTTP listener does not redirect to HTTPS
fix: Make its default action a redirect with protocol "HTTPS".
severity: medium
checks:
  - resource: [aws_lb_listener, aws_alb_listener]
    unless:
      {
        not:
          {
            any:
              [
                { path: protocol, matches: '(?i)^http$' },
                {
                  all:
                    [
                      { path: protocol, set: false },
                      { path: certificate_arn, set: false },
                      {
                        any:
                          [
                            { path: port, set: true },
                            { path: load_balancer_arn, matches: ':loadbalancer/app/' },
                          ],
                      },
                    ],
                },
              ],
          },
      }
    require: { path: default_action.redirect.protocol, matches: '(?i)^https$' }
    pass:
      [
        {
          protocol: HTTP,
          default_action:
            { type: redirect, target_group_arn: null, redirect: { protocol: HTTPS, status_code: HTTP_301 } },
        },
        { protocol: HTTPS },
        { port: 443, certificate_arn: 'arn:aws:acm:us-east-1:111122223333:certificate/example' },
        {
          load_balancer_arn: 'arn:aws:elasticloadbalancing:us-east-1:111122223333:loadbalancer/gwy/inspect/1',
        },
      ]
    fail: [{ protocol: HTTP }, { port: 80 }, {}]
no_remedy: Clients that use plain HTTP and follow no redirect would be cut off.
