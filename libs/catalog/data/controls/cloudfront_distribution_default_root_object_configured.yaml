id: cloudfront_distribution_default_root_object_configured
title: CloudFront has a root object
description: Without one, a request for the root can list the origin's contents.
problem: the distribution has no default root object
fix: Set `default_root_object`.
severity: low
checks:
  - resource: [aws_cloudfront_distribution]
    require: { path: default_root_object, set: true }
    pass: { default_root_object: index.html }
    fail: {}
