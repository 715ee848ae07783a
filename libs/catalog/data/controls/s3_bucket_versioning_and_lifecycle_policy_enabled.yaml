id: s3_bucket_versioning_and_lifecycle_policy_enabled
title: S3 buckets keep versions under a lifecycle rule
description: Versions protect against mistakes, and a lifecycle rule keeps them from piling up.
problem: the bucket lacks versioning or an enabled lifecycle rule
fix: Enable versioning, and add an enabled lifecycle rule.
severity: low
checks:
  - resource: [aws_s3_bucket]
    require:
      {
        all:
          [
            {
              any:
                [
                  { path: versioning.enabled, is: true },
                  {
                    companion: aws_s3_bucket_versioning,
                    via: bucket,
                    has: { path: versioning_configuration.status, is: Enabled },
                  },
                ],
            },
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
            },
          ],
      }
    pass:
      {
        aws_s3_bucket_versioning: { bucket: $self.id, versioning_configuration: { status: Enabled } },
        aws_s3_bucket_lifecycle_configuration:
          { bucket: $self.id, rule: { id: expire, status: Enabled, filter: {}, expiration: { days: 365 } } },
      }
    fail:
      [
        { aws_s3_bucket_versioning: { bucket: $self.id, versioning_configuration: { status: Enabled } } },
        {
          aws_s3_bucket_lifecycle_configuration:
            {
              bucket: $self.id,
              rule: { id: expire, status: Enabled, filter: {}, expiration: { days: 365 } },
            },
        },
      ]
