id: s3_bucket_logging_enabled
title: S3 buckets log access
description: Access logs are the record of who read or changed an object.
problem: the bucket has no server access logging
fix: Give the bucket a logging target.
severity: medium
checks:
  - resource: [aws_s3_bucket]
    require:
      { any: [{ path: logging.target_bucket, set: true }, { companion: aws_s3_bucket_logging, via: bucket }] }
    pass:
      [
        { aws_s3_bucket_logging: { bucket: $self.id, target_bucket: logs, target_prefix: s3/ } },
        { logging: { target_bucket: logs } },
      ]
    fail: {}
