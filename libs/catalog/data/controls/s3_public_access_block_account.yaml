id: s3_public_access_block_account
title: An account's S3 public access block is complete
description: Checks the account-wide block where a module manages it. It cannot tell that an account has none.
problem: the account's public access block leaves a setting off
fix: Set all four settings to true.
severity: high
checks:
  - resource: [aws_s3_account_public_access_block]
    require:
      {
        all:
          [
            { path: block_public_acls, is: true },
            { path: block_public_policy, is: true },
            { path: ignore_public_acls, is: true },
            { path: restrict_public_buckets, is: true },
          ],
      }
    pass:
      {
        block_public_acls: true,
        block_public_policy: true,
        ignore_public_acls: true,
        restrict_public_buckets: true,
      }
    fail: [{ block_public_acls: true }, {}]
no_remedy: Those who rely on public access would be cut off.
