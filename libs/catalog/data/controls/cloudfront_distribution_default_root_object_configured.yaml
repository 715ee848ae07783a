id: cloudfront_distribution_default_root_object_configured
title: CloudFront has a root object
description: Without one, a request for the root can list a bucket's contents. A distribution without an S3 origin is exempt.
problem: the distribution has no default root object
fix: Set `default_root_object`.
severity: low
checks:
  - resource: [aws_cloudfront_distribution]
    unless: { every: origin, has: { any: [{ some: custom_origin_config }, { some: vpc_origin_config }] } }
    require: { path: default_root_object, set: true }
    pass:
      - { default_root_object: index.html }
      - { origin: { custom_origin_config: {} } }
      - { origin: { vpc_origin_config: { vpc_origin_id: vo-1 } } }
    fail: {}
    unfixed:
      - origin:
          - { domain_name: site.s3.amazonaws.com, origin_id: site }
          - { domain_name: web.example, origin_id: web, vpc_origin_config: { vpc_origin_id: vo-1 } }
remedy:
  summary: Serves an object at the root, in place of a listing of the bucket. A distribution with another kind of origin too is only checked, since that one may answer for the root.
  params:
    root_object: { type: string, description: 'The object to serve at the root, such as `index.html`.' }
  edits:
    - set: { path: default_root_object, value: '{{ params.root_object }}' }
      where: { not: { any: [{ some: origin.custom_origin_config }, { some: origin.vpc_origin_config }] } }
