id: s3_bucket_versioning_enabled
title: S3 buckets keep versions
description: Versions let you recover an object that was overwritten or deleted.
problem: the bucket's versioning is not enabled
fix: Enable versioning.
severity: medium
checks:
  - resource: [aws_s3_bucket]
    require:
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
      }
    pass:
      [
        { aws_s3_bucket_versioning: { bucket: $self.id, versioning_configuration: { status: Enabled } } },
        { versioning: { enabled: true } },
      ]
    fail:
      - aws_s3_bucket_versioning: { bucket: $self.id, versioning_configuration: { status: Suspended } }
      - {}
      - { versioning: { enabled: false } }
remedy:
  summary: Switches versioning on. Later it can be suspended, but not removed.
  cost: S3 charges for each version that it keeps.
  min_provider: '4.0'
  edits:
    - add_block:
        hcl: |
          resource "aws_s3_bucket_versioning" "this" {
            bucket = {{ block.instance }}.id

            versioning_configuration {
              status = "Enabled"
            }
          }
      where: { not: { some: versioning } }
    - match: { resource: aws_s3_bucket_versioning }
      set: { path: versioning_configuration.status, value: '"Enabled"' }
    - set: { path: versioning.enabled, value: true }
      where: { some: versioning }
    - older_provider: true
      set: { path: versioning.enabled, value: true }
      where: { not: { companion: aws_s3_bucket_versioning, via: bucket } }
