id: cloudfront_distribution_configured_with_origin_failover
title: CloudFront has a fallback origin
description: CloudFront then tries the second origin when the first fails.
problem: the distribution has no origin group
fix: Add an `origin_group` of two origins.
severity: low
checks:
  - resource: [aws_cloudfront_distribution]
    require: { some: origin_group }
    pass:
      {
        origin_group:
          {
            origin_id: both,
            failover_criteria: { status_codes: [503] },
            member: [{ origin_id: web }, { origin_id: spare }],
          },
      }
    fail: {}
no_remedy: Failover needs a second origin with the same content.
