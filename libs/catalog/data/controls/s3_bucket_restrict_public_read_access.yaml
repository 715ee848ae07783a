id: s3_bucket_restrict_public_read_access
title: S3 ACLs grant no public reads
description: '"Authenticated users" means every AWS account, so it counts as public.'
problem: the bucket's ACL lets anyone read
fix: Use a private ACL, and grant nothing to the AllUsers or AuthenticatedUsers groups.
severity: critical
checks:
  - resource: [aws_s3_bucket_acl]
    require:
      {
        all:
          [
            { not: { path: acl, in: [public-read, public-read-write, authenticated-read] } },
            {
              not:
                {
                  some: access_control_policy.grant,
                  has:
                    {
                      all:
                        [
                          { path: permission, in: [READ, READ_ACP, FULL_CONTROL] },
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
        { acl: public-read },
        {
          access_control_policy:
            {
              owner: { id: owner },
              grant:
                {
                  permission: READ,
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
                { path: acl, in: [public-read, public-read-write, authenticated-read] },
                {
                  some: grant,
                  has:
                    {
                      all:
                        [
                          { path: permissions, includes_match: 'READ|FULL_CONTROL' },
                          { path: uri, matches: '/(All|Authenticated)Users$' },
                        ],
                    },
                },
              ],
          },
      }
    pass: {}
    fail: { acl: public-read }
no_remedy: Those who rely on public access would be cut off.
