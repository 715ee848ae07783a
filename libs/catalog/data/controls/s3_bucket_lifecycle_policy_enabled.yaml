id: s3_bucket_lifecycle_policy_enabled
title: S3 buckets have a lifecycle rule
description: A lifecycle rule states how long data is kept.
problem: the bucket has no enabled lifecycle rule
fix: Add a lifecycle rule and enable it.
severity: low
checks:
  - resource: [aws_s3_bucket]
    require:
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
      }
    pass:
      {
        aws_s3_bucket_lifecycle_configuration:
          { bucket: $self.id, rule: { id: expire, status: Enabled, filter: {}, expiration: { days: 365 } } },
      }
    fail:
      - {}
      - aws_s3_bucket_lifecycle_configuration:
          bucket: $self.id
          rule: { id: expire, status: Disabled, filter: {}, expiration: { days: 30 } }
      - { lifecycle_rule: { id: expire, enabled: false, expiration: { days: 30 } } }
remedy:
  summary: Adds a rule that moves old versions of objects to Intelligent-Tiering. It deletes nothing, and they stay readable at once.
  cost: S3 charges for each move, and a small fee for each object in that class.
  min_provider: '4.0'
  params:
    tiering_days:
      type: number
      description: The days after which an old version moves. A bucket has one set of rules, so give this only where no code outside the module writes them.
  edits:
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
