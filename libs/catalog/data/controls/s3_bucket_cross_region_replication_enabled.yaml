id: s3_bucket_cross_region_replication_enabled
title: S3 buckets are replicated
description: A replica survives the loss of a region. A bucket's ARN does not name its region, so the check is only that replication is on.
problem: the bucket has no enabled replication rule
fix: Add an enabled replication rule to a bucket in another region.
severity: low
checks:
  - resource: [aws_s3_bucket]
    require:
      {
        any:
          [
            { path: replication_configuration.rules.status, is: Enabled },
            {
              companion: aws_s3_bucket_replication_configuration,
              via: bucket,
              has: { path: rule.status, is: Enabled },
            },
          ],
      }
    pass:
      {
        aws_s3_bucket_replication_configuration:
          {
            bucket: $self.id,
            role: 'arn:aws:iam::111122223333:role/example',
            rule: { status: Enabled, destination: { bucket: 'arn:aws:s3:::replica' } },
          },
      }
    fail: {}
