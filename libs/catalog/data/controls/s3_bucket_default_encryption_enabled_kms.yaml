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
        {
          server_side_encryption_configuration:
            { rule: { apply_server_side_encryption_by_default: { sse_algorithm: AES256 } } },
        },
      ]
    unfixed:
      - { website: { index_document: index.html } }
      - aws_s3_bucket_website_configuration: { bucket: $self.id, index_document: { suffix: index.html } }
        aws_s3_bucket_server_side_encryption_configuration:
          { bucket: $self.id, rule: { apply_server_side_encryption_by_default: { sse_algorithm: AES256 } } }
remedy:
  summary: Encrypts new objects with your key. Anonymous readers cannot read those, so a website is only checked. Give the key only for modules whose buckets are not public in another way, and receive no access logs from S3 or a load balancer.
  cost: AWS KMS charges for each request to the key.
  min_provider: '4.0'
  params:
    kms_key_arn:
      type: string
      description: The ARN of a KMS key in the same region, which the bucket's readers and writers must be allowed to use.
  edits:
    - add_block:
        hcl: |
          resource "aws_s3_bucket_server_side_encryption_configuration" "this" {
            bucket = {{ block.instance }}.id

            rule {
              apply_server_side_encryption_by_default {
                sse_algorithm     = "aws:kms"
                kms_master_key_id = {{ params.kms_key_arn }}
              }
            }
          }
      where:
        not:
          any:
            - { some: server_side_encryption_configuration }
            - { some: website }
            - { companion: aws_s3_bucket_website_configuration, via: bucket }
    - match: { resource: aws_s3_bucket_server_side_encryption_configuration }
      set_block:
        path: rule.apply_server_side_encryption_by_default
        values: { sse_algorithm: '"aws:kms"', kms_master_key_id: '{{ params.kms_key_arn }}' }
    - set_block:
        path: server_side_encryption_configuration.rule.apply_server_side_encryption_by_default
        values: { sse_algorithm: '"aws:kms"', kms_master_key_id: '{{ params.kms_key_arn }}' }
      where:
        all:
          - { some: server_side_encryption_configuration }
          - { not: { some: website } }
          - { not: { companion: aws_s3_bucket_website_configuration, via: bucket } }
