id: cloudfront_distribution_logging_enabled
title: CloudFront logs requests
description: Access logs hold each viewer's request and its answer.
problem: the distribution keeps no access logs
fix: Give `logging_config` a bucket, or set up log delivery.
severity: medium
checks:
  - resource: [aws_cloudfront_distribution]
    require:
      {
        any:
          [
            { path: logging_config.bucket, set: true },
            { companion: aws_cloudwatch_log_delivery_source, via: resource_arn },
          ],
      }
    pass: { logging_config: { bucket: logs.s3.amazonaws.com } }
    fail: {}
remedy:
  summary: Sends access logs to a bucket.
  cost: S3 charges for storing the logs.
  params:
    log_bucket: { type: string, description: The name of a bucket that has ACLs enabled. }
  edits:
    - set:
        path: logging_config.bucket
        value: format("%s.s3.amazonaws.com", {{ params.log_bucket }})
