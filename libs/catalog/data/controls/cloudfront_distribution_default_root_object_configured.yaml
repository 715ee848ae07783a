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
    unfixed: [{ origin: { custom_origin_config: {} } }]
remedy:
  summary: Serves an object at the root, in place of a listing of the bucket. A distribution with a custom origin is only checked, since that origin answers for the root.
  params:
    root_object: { type: string, description: 'The object to serve at the root, such as `index.html`.' }
  edits:
    - set: { path: default_root_object, value: '{{ params.root_object }}' }
      where: { not: { some: origin.custom_origin_config } }
