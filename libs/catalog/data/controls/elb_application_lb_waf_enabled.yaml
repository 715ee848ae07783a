id: elb_application_lb_waf_enabled
title: Application load balancers are behind a WAF
description: A web ACL filters requests before they reach the application.
problem: the load balancer has no web ACL
fix: Associate a WAFv2 web ACL with it.
severity: medium
checks:
  - resource: [aws_lb, aws_alb]
    unless: { not: { path: load_balancer_type, is: application, default: application } }
    require: { companion: aws_wafv2_web_acl_association, via: resource_arn }
    pass:
      [
        {
          aws_wafv2_web_acl_association:
            {
              resource_arn: $self.arn,
              web_acl_arn: 'arn:aws:wafv2:us-east-1:111122223333:regional/webacl/example/1',
            },
        },
        { load_balancer_type: network },
      ]
    fail: {}
no_remedy: A web ACL blocks requests, and only the service's owner knows which must pass.
