id: cloudfront_distribution_waf_enabled
title: CloudFront is behind a WAF
description: A web ACL filters requests at the edge.
problem: the distribution has no web ACL
fix: Set `web_acl_id`.
severity: medium
checks:
  - resource: [aws_cloudfront_distribution]
    require: { path: web_acl_id, set: true }
    pass: { web_acl_id: 'arn:aws:wafv2:us-east-1:111122223333:regional/webacl/example/1' }
    fail: {}
no_remedy: A web ACL blocks requests, and only the service's owner knows which must pass.
