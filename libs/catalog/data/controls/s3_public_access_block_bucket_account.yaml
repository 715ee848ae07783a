id: s3_public_access_block_bucket_account
title: S3 public access is blocked for the bucket or the account
description: A module cannot see the account's setting, so the check asks for the bucket's own block.
problem: the bucket has no complete public access block of its own
fix: Attach a public access block with all four settings true.
severity: high
checks:
  - resource: [aws_s3_bucket]
    require:
      {
        companion: aws_s3_bucket_public_access_block,
        via: bucket,
        has:
          {
            all:
              [
                { path: block_public_acls, is: true },
                { path: block_public_policy, is: true },
                { path: ignore_public_acls, is: true },
                { path: restrict_public_buckets, is: true },
              ],
          },
      }
    pass:
      {
        aws_s3_bucket_public_access_block:
          {
            bucket: $self.id,
            block_public_acls: true,
            block_public_policy: true,
            ignore_public_acls: true,
            restrict_public_buckets: true,
          },
      }
    fail: {}
no_remedy: Those who rely on public access would be cut off.
