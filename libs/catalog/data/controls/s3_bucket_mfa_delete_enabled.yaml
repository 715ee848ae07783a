id: s3_bucket_mfa_delete_enabled
title: S3 buckets need MFA to delete versions
description: Only the root user can turn MFA delete on, with a fresh code, so no framework host turns this control on. Add it to a Baseline if you apply that way.
problem: the bucket's versions can be deleted without MFA
fix: Enable `mfa_delete`, as the account's root user with an MFA code.
severity: low
opt_in: true
checks:
  - resource: [aws_s3_bucket]
    require:
      {
        any:
          [
            { path: versioning.mfa_delete, is: true },
            {
              companion: aws_s3_bucket_versioning,
              via: bucket,
              has: { path: versioning_configuration.mfa_delete, is: Enabled },
            },
          ],
      }
    pass:
      {
        aws_s3_bucket_versioning:
          { bucket: $self.id, versioning_configuration: { status: Enabled, mfa_delete: Enabled } },
      }
    fail:
      [{ aws_s3_bucket_versioning: { bucket: $self.id, versioning_configuration: { status: Enabled } } }, {}]
no_remedy: Only the account's root user can switch it on, with a fresh MFA code.
