id: s3_bucket_default_encryption_enabled
title: S3 buckets declare their encryption
description: S3 encrypts new objects anyway. A declared setting is evidence of it, and Terraform reverts a change to it.
problem: the bucket declares no default encryption
fix: Configure server-side encryption by default, with an `sse_algorithm`.
severity: medium
checks:
  - resource: [aws_s3_bucket]
    require:
      {
        any:
          [
            {
              path: server_side_encryption_configuration.rule.apply_server_side_encryption_by_default.sse_algorithm,
              set: true,
            },
            {
              companion: aws_s3_bucket_server_side_encryption_configuration,
              via: bucket,
              has: { path: rule.apply_server_side_encryption_by_default.sse_algorithm, set: true },
            },
          ],
      }
    pass:
      {
        aws_s3_bucket_server_side_encryption_configuration:
          { bucket: $self.id, rule: { apply_server_side_encryption_by_default: { sse_algorithm: AES256 } } },
      }
    fail: {}
    unfixed:
      - aws_s3_bucket_server_side_encryption_configuration:
          { bucket: $self.id, rule: { bucket_key_enabled: true } }
remedy:
  summary: Encrypts new objects with S3's own keys. A setting of the module's own that names no algorithm is only checked.
  min_provider: '4.0'
  params:
    no_outside_key:
      type: bool
      description: Set it to true once you know that nothing outside the module gives these buckets a KMS key. A bucket has one encryption setting, which this would overwrite.
  edits:
    - when: { param: no_outside_key }
      add_block:
        hcl: |
          resource "aws_s3_bucket_server_side_encryption_configuration" "this" {
            bucket = {{ block.instance }}.id

            rule {
              apply_server_side_encryption_by_default {
                sse_algorithm = "AES256"
              }
            }
          }
      where: { not: { some: server_side_encryption_configuration } }
    - older_provider: true
      when: { param: no_outside_key }
      set:
        path: server_side_encryption_configuration.rule.apply_server_side_encryption_by_default.sse_algorithm
        value: '"AES256"'
      where: { not: { companion: aws_s3_bucket_server_side_encryption_configuration, via: bucket } }
