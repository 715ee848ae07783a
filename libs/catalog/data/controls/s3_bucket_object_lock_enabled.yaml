id: s3_bucket_object_lock_enabled
title: S3 buckets have Object Lock
description: Object Lock keeps versions from being deleted during their retention period.
problem: the bucket has no Object Lock
fix: Enable Object Lock.
severity: low
checks:
  - resource: [aws_s3_bucket]
    require:
      {
        any:
          [
            { path: object_lock_enabled, is: true },
            { path: object_lock_configuration.object_lock_enabled, is: Enabled },
            { companion: aws_s3_bucket_object_lock_configuration, via: bucket },
          ],
      }
    pass: [{ object_lock_enabled: true }, { aws_s3_bucket_object_lock_configuration: { bucket: $self.id } }]
    fail: [{ object_lock_enabled: false }, {}]
