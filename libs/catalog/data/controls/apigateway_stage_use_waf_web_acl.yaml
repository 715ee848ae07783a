id: apigateway_stage_use_waf_web_acl
title: REST API stages are behind a WAF
description: A web ACL filters requests before they reach the API.
problem: the stage has no web ACL
fix: Associate a WAFv2 web ACL with it.
severity: medium
checks:
  - resource: [aws_api_gateway_stage]
    require: { companion: aws_wafv2_web_acl_association, via: resource_arn }
    pass:
      {
        aws_wafv2_web_acl_association:
          {
            resource_arn: $self.arn,
            web_acl_arn: 'arn:aws:wafv2:us-east-1:111122223333:regional/webacl/example/1',
          },
      }
    fail: {}
no_remedy: A web ACL blocks requests, and only the service's owner knows which must pass.
