id: cloudfront_distribution_custom_origins_encryption_in_transit_enabled
title: CloudFront reaches origins over HTTPS
description: The way from the edge to the origin often crosses the internet. "match-viewer" passes when no behavior serves HTTP.
problem: a custom origin is reached over plain HTTP
fix: Set `origin_protocol_policy` to "https-only".
severity: medium
checks:
  - resource: [aws_cloudfront_distribution]
    require:
      {
        not:
          {
            any:
              [
                { path: origin.custom_origin_config.origin_protocol_policy, is: http-only },
                {
                  all:
                    [
                      { path: origin.custom_origin_config.origin_protocol_policy, is: match-viewer },
                      {
                        any:
                          [
                            { path: default_cache_behavior.viewer_protocol_policy, is: allow-all },
                            { path: ordered_cache_behavior.viewer_protocol_policy, is: allow-all },
                          ],
                      },
                    ],
                },
              ],
          },
      }
    pass: { origin: { custom_origin_config: { origin_protocol_policy: https-only } } }
    fail: { origin: { custom_origin_config: { origin_protocol_policy: http-only } } }
no_remedy: An origin that does not serve HTTPS would become unreachable.
