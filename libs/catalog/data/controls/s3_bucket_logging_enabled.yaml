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
remedy:
  summary: Sends access logs to a bucket, under this bucket's name from provider 4 on, in place of any logging that other code has set up.
  cost: S3 charges for storing the logs.
  min_provider: '4.0'
  params:
    log_bucket:
      type: string
      description: The name of a bucket in the same region and account whose policy lets `logging.s3.amazonaws.com` write to it. If a served module makes that bucket too, exempt it, or it logs to itself.
  edits:
    - add_block:
        hcl: |
          resource "aws_s3_bucket_logging" "this" {
            bucket        = {{ block.instance }}.id
            target_bucket = {{ params.log_bucket }}
            target_prefix = format("%s/", {{ block.instance }}.id)
          }
      where: { not: { some: logging } }
    - older_provider: true
      set: { path: logging.target_bucket, value: '{{ params.log_bucket }}' }
