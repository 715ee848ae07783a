id: s3_bucket_object_lock_enabled
title: S3 buckets have Object Lock
description: Object Lock keeps versions from being deleted during their retention period.
problem: the bucket has no Object Lock
fix: Enable Object Lock.
severity: low
checks:
  - resource: [aws_s3_bucket]
    require:
      {
        any:
          [
            { path: object_lock_enabled, is: true },
            { path: object_lock_configuration.object_lock_enabled, is: Enabled },
            { companion: aws_s3_bucket_object_lock_configuration, via: bucket },
          ],
      }
    pass:
      - { object_lock_enabled: true }
      - { aws_s3_bucket_object_lock_configuration: { bucket: $self.id } }
      - { object_lock_configuration: { object_lock_enabled: Enabled } }
    fail: [{ object_lock_enabled: false }, {}]
    unfixed:
      - aws_s3_bucket_versioning: { bucket: $self.id, versioning_configuration: { status: Suspended } }
replaces:
  aws_s3_bucket: [object_lock_enabled, object_lock_configuration.object_lock_enabled]
instead: Switch versioning on, and then enable Object Lock in the console or with an `aws_s3_bucket_object_lock_configuration`, which keeps the bucket.
remedy:
  summary: Lets a new bucket lock objects, and locks none. The bucket is then versioned for good, and cannot receive S3's access logs. One whose versioning is switched off is only checked.
  cost: S3 charges for each version that it keeps.
  min_provider: '4.0'
  edits:
    - set: { path: object_lock_enabled, value: true }
      where:
        not:
          any:
            - { some: object_lock_configuration }
            - { some: versioning, has: { path: enabled, is: false } }
            - companion: aws_s3_bucket_versioning
              via: bucket
              has: { not: { path: versioning_configuration.status, is: Enabled } }
    - older_provider: true
      unless: { has: [object_lock_enabled, object_lock_configuration] }
      set: { path: object_lock_configuration.object_lock_enabled, value: '"Enabled"' }
      where:
        not:
          any:
            - { some: versioning, has: { path: enabled, is: false } }
            - { companion: aws_s3_bucket_versioning, via: bucket }
    # Provider 3.75 has the newer argument too, and refuses both at once.
    - older_provider: true
      when: { has: object_lock_enabled }
      set: { path: object_lock_enabled, value: true }
      where:
        not:
          any:
            - { some: object_lock_configuration }
            - { some: versioning, has: { path: enabled, is: false } }
            - { companion: aws_s3_bucket_versioning, via: bucket }
