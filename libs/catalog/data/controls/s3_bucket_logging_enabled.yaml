id: s3_bucket_logging_enabled
title: S3 buckets log access
description: Access logs are the record of who read or changed an object. A bucket that receives S3's access logs is exempt, since logging it would never end. That is one which a bucket of the package logs to, or whose policy or ACL admits S3's log delivery.
problem: the bucket has no server access logging
fix: Give the bucket a logging target.
severity: medium
checks:
  - resource: [aws_s3_bucket]
    unless:
      any:
        - { companion: aws_s3_bucket_logging, via: target_bucket }
        - { companion: aws_s3_bucket, via: logging.target_bucket }
        - { path: acl, is: log-delivery-write }
        - { companion: aws_s3_bucket_acl, via: bucket, has: { path: acl, is: log-delivery-write } }
        - companion: aws_s3_bucket_policy
          via: bucket
          has:
            some: policy
            json: Statement
            has:
              all:
                - { path: Effect, is: Allow }
                - any:
                    - { path: Principal, includes: logging.s3.amazonaws.com }
                    - { path: Principal.Service, includes: logging.s3.amazonaws.com }
    require:
      { any: [{ path: logging.target_bucket, set: true }, { companion: aws_s3_bucket_logging, via: bucket }] }
    pass:
      [
        { aws_s3_bucket_logging: { bucket: $self.id, target_bucket: logs, target_prefix: s3/ } },
        { logging: { target_bucket: logs } },
        { aws_s3_bucket_logging: { bucket: data, target_bucket: $self.id, target_prefix: s3/ } },
      ]
    fail: {}
remedy:
  summary: Sends access logs to a bucket, under this bucket's name from provider 4 on, in place of any logging that other code has set up.
  cost: S3 charges for storing the logs.
  min_provider: '4.0'
  params:
    log_bucket:
      type: string
      description: The name of a bucket in the same region and account whose policy lets `logging.s3.amazonaws.com` write to it. If a served module makes that bucket, let it make that policy too, or else exempt the bucket so that it does not log to itself.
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
