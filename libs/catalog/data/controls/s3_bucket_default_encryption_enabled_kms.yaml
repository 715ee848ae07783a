id: s3_bucket_default_encryption_enabled_kms
title: S3 buckets encrypt with KMS
description: With KMS, reading an object also takes permission on the key, and each use is logged.
problem: the bucket's default encryption does not use KMS
fix: Set the default `sse_algorithm` to "aws:kms".
severity: medium
checks:
  - resource: [aws_s3_bucket]
    require:
      {
        any:
          [
            {
              path: server_side_encryption_configuration.rule.apply_server_side_encryption_by_default.sse_algorithm,
              in: ['aws:kms', 'aws:kms:dsse'],
            },
            {
              companion: aws_s3_bucket_server_side_encryption_configuration,
              via: bucket,
              has:
                {
                  path: rule.apply_server_side_encryption_by_default.sse_algorithm,
                  in: ['aws:kms', 'aws:kms:dsse'],
                },
            },
          ],
      }
    pass:
      {
        aws_s3_bucket_server_side_encryption_configuration:
          {
            bucket: $self.id,
            rule: { apply_server_side_encryption_by_default: { sse_algorithm: 'aws:kms' } },
          },
      }
    fail:
      [
        {
          aws_s3_bucket_server_side_encryption_configuration:
            {
              bucket: $self.id,
              rule: { apply_server_side_encryption_by_default: { sse_algorithm: AES256 } },
            },
        },
        {},
      ]
