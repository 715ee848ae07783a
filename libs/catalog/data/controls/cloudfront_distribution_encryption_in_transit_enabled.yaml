id: cloudfront_distribution_encryption_in_transit_enabled
title: CloudFront serves viewers over HTTPS
description: Content served over HTTP can be read and changed on the way.
problem: a cache behavior serves plain HTTP
fix: Set `viewer_protocol_policy` to "redirect-to-https" or "https-only".
severity: medium
checks:
  - resource: [aws_cloudfront_distribution]
    require:
      {
        not:
          {
            any:
              [
                { path: default_cache_behavior.viewer_protocol_policy, is: allow-all },
                { path: ordered_cache_behavior.viewer_protocol_policy, is: allow-all },
              ],
          },
      }
    pass: { default_cache_behavior: { viewer_protocol_policy: https-only } }
    fail: { default_cache_behavior: { viewer_protocol_policy: allow-all } }
no_remedy: Clients that use plain HTTP and follow no redirect would be cut off.
