id: s3_bucket_lifecycle_policy_enabled
title: S3 buckets have a lifecycle rule
description: A lifecycle rule states how long data is kept.
problem: the bucket has no enabled lifecycle rule
fix: Add a lifecycle rule and enable it.
severity: low
checks:
  - resource: [aws_s3_bucket]
    require:
      {
        any:
          [
            { path: lifecycle_rule.enabled, is: true },
            {
              companion: aws_s3_bucket_lifecycle_configuration,
              via: bucket,
              has: { path: rule.status, is: Enabled },
            },
          ],
      }
    pass:
      {
        aws_s3_bucket_lifecycle_configuration:
          { bucket: $self.id, rule: { id: expire, status: Enabled, filter: {}, expiration: { days: 365 } } },
      }
    fail: {}
