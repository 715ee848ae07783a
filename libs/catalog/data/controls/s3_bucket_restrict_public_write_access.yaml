id: s3_bucket_restrict_public_write_access
title: S3 ACLs grant no public writes
description: Anyone who can write can replace your objects and run up your bill.
problem: the bucket's ACL lets anyone write
fix: Use a private ACL, and grant nothing to the AllUsers or AuthenticatedUsers groups.
severity: critical
checks:
  - resource: [aws_s3_bucket_acl]
    require:
      {
        all:
          [
            { not: { path: acl, is: public-read-write } },
            {
              not:
                {
                  some: access_control_policy.grant,
                  has:
                    {
                      all:
                        [
                          { path: permission, in: [WRITE, WRITE_ACP, FULL_CONTROL] },
                          { path: grantee.uri, matches: '/(All|Authenticated)Users$' },
                        ],
                    },
                },
            },
          ],
      }
    pass: { acl: private }
    fail:
      [
        { acl: public-read-write },
        {
          access_control_policy:
            {
              owner: { id: owner },
              grant:
                {
                  permission: WRITE,
                  grantee: { type: Group, uri: 'http://acs.amazonaws.com/groups/global/AllUsers' },
                },
            },
        },
      ]
  - resource: [aws_s3_bucket]
    require:
      {
        not:
          {
            any:
              [
                { path: acl, is: public-read-write },
                {
                  some: grant,
                  has:
                    {
                      all:
                        [
                          { path: permissions, includes_match: 'WRITE|FULL_CONTROL' },
                          { path: uri, matches: '/(All|Authenticated)Users$' },
                        ],
                    },
                },
              ],
          },
      }
    pass: {}
    fail: { acl: public-read-write }
no_remedy: Those who rely on public access would be cut off.
