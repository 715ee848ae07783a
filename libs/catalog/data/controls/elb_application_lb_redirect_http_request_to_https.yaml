id: elb_application_lb_redirect_http_request_to_https
title: HTTP listeners redirect to HTTPS
description: Clients that start on HTTP are then moved to TLS before they send anything more.
problem: the HTTP listener does not redirect to HTTPS
fix: Make its default action a redirect with protocol "HTTPS".
severity: medium
checks:
  - resource: [aws_lb_listener, aws_alb_listener]
    unless: { not: { path: protocol, matches: '(?i)^http$' } }
    require: { path: default_action.redirect.protocol, is: HTTPS }
    pass:
      [
        {
          protocol: HTTP,
          default_action:
            { type: redirect, target_group_arn: null, redirect: { protocol: HTTPS, status_code: HTTP_301 } },
        },
        { protocol: HTTPS },
      ]
    fail: { protocol: HTTP }
