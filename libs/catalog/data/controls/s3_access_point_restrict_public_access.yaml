id: s3_access_point_restrict_public_access
title: S3 access points block public access
description: An access point has its own policy, and so its own way to become public.
problem: the access point turns off part of its public access block
fix: Leave all four settings of `public_access_block_configuration` true.
severity: high
checks:
  - resource: [aws_s3_access_point]
    require:
      {
        every: public_access_block_configuration,
        has:
          {
            all:
              [
                { path: block_public_acls, is: true, default: true },
                { path: block_public_policy, is: true, default: true },
                { path: ignore_public_acls, is: true, default: true },
                { path: restrict_public_buckets, is: true, default: true },
              ],
          },
      }
    pass: [{ public_access_block_configuration: { block_public_policy: true } }, {}]
    fail: { public_access_block_configuration: { block_public_policy: false } }
replaces:
  aws_s3_access_point: [public_access_block_configuration]
instead: Create a second access point with the setting, and move the clients to it. The data is not touched.
no_remedy: Those who rely on public access would be cut off.
