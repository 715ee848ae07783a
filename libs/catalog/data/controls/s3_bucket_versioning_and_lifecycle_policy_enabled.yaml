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
remedy:
  summary: Switches versioning on, and adds a rule that moves old versions to Intelligent-Tiering. It deletes nothing.
  cost: S3 charges for each version that it keeps, and for each move.
  min_provider: '4.0'
  params:
    tiering_days:
      type: number
      description: The days after which an old version moves. A bucket has one set of rules, so give this only where no code outside the module writes them.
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
    - add_block:
        hcl: |
          resource "aws_s3_bucket_lifecycle_configuration" "this" {
            bucket = {{ block.instance }}.id

            rule {
              id     = "forkless-tier-old-versions"
              status = "Enabled"

              filter {}

              noncurrent_version_transition {
                noncurrent_days = {{ params.tiering_days }}
                storage_class   = "INTELLIGENT_TIERING"
              }
            }
          }
      where: { not: { some: lifecycle_rule } }
    - match: { resource: aws_s3_bucket_lifecycle_configuration }
      set_block:
        path: rule
        key: { id: forkless-tier-old-versions }
        values:
          status: '"Enabled"'
          filter.prefix: '""'
          noncurrent_version_transition.noncurrent_days: '{{ params.tiering_days }}'
          noncurrent_version_transition.storage_class: '"INTELLIGENT_TIERING"'
    - set_block:
        path: lifecycle_rule
        key: { id: forkless-tier-old-versions }
        values:
          enabled: true
          noncurrent_version_transition.days: '{{ params.tiering_days }}'
          noncurrent_version_transition.storage_class: '"INTELLIGENT_TIERING"'
      where: { some: lifecycle_rule }
