id: s3_bucket_cross_region_replication_enabled
title: S3 buckets are replicated
description: A replica survives the loss of a region. A bucket's ARN does not name its region, so the check is only that replication is on. A bucket that another of the package replicates to is exempt.
problem: the bucket has no enabled replication rule
fix: Add an enabled replication rule to a bucket in another region.
severity: low
checks:
  - resource: [aws_s3_bucket]
    unless:
      any:
        - { companion: aws_s3_bucket_replication_configuration, via: rule.destination.bucket }
        - { companion: aws_s3_bucket, via: replication_configuration.rules.destination.bucket }
    require:
      {
        any:
          [
            { path: replication_configuration.rules.status, is: Enabled },
            {
              companion: aws_s3_bucket_replication_configuration,
              via: bucket,
              has: { path: rule.status, is: Enabled },
            },
          ],
      }
    pass:
      {
        aws_s3_bucket_replication_configuration:
          {
            bucket: $self.id,
            role: 'arn:aws:iam::111122223333:role/example',
            rule: { status: Enabled, destination: { bucket: 'arn:aws:s3:::replica' } },
          },
      }
    fail:
      - { aws_s3_bucket_versioning: { bucket: $self.id, versioning_configuration: { status: Enabled } } }
      - { versioning: { enabled: true } }
    unfixed: [{}]
remedy:
  summary: Copies new objects to a replica bucket, in place of any replication that other code has set up. A bucket without versioning, or with rules of its own, is only checked.
  cost: S3 charges for the copies, and for sending them to another region.
  min_provider: '4.0'
  params:
    replica_bucket:
      type: string
      description: The name of a versioned bucket in another region. Objects keep their keys, so buckets that share keys need a replica each.
    replication_role_arn:
      type: string
      description: The ARN of a role that lets S3 read the bucket and write to the replica.
  edits:
    - add_block:
        hcl: |
          resource "aws_s3_bucket_replication_configuration" "this" {
            bucket = {{ block.instance }}.id
            role   = {{ params.replication_role_arn }}

            rule {
              id     = "forkless-replicate-all"
              status = "Enabled"

              destination {
                bucket = format("arn:%s:s3:::%s", split(":", {{ block.instance }}.arn)[1], {{ params.replica_bucket }})
              }
            }
          }
      where:
        all:
          - { not: { some: replication_configuration } }
          - any:
              - { path: versioning.enabled, is: true }
              - companion: aws_s3_bucket_versioning
                via: bucket
                has: { path: versioning_configuration.status, is: Enabled }
    - older_provider: true
      set_block:
        path: replication_configuration
        values:
          role: '{{ params.replication_role_arn }}'
          rules.id: '"forkless-replicate-all"'
          rules.status: '"Enabled"'
          rules.destination.bucket: format("arn:%s:s3:::%s", split(":", {{ params.replication_role_arn }})[1], {{ params.replica_bucket }})
      where:
        all:
          - { not: { some: replication_configuration } }
          - { not: { companion: aws_s3_bucket_replication_configuration, via: bucket } }
          - { path: versioning.enabled, is: true }
