id: s3_bucket_policy_restrict_public_access
title: S3 bucket policies are not public
description: A statement that allows `*` without a condition opens the bucket to the internet.
problem: the bucket policy allows every principal, with no condition
fix: Name the principals, or add a condition.
severity: critical
# Every condition key has a colon, and an empty `Condition` has none.
checks:
  - resource: [aws_s3_bucket_policy, aws_s3_bucket]
    require:
      {
        every: policy,
        json: Statement,
        has:
          {
            not:
              {
                all:
                  [
                    { path: Effect, is: Allow },
                    {
                      any:
                        [
                          { path: Principal, includes: '*' },
                          { path: Principal.AWS, includes: '*' },
                          { path: NotPrincipal, min_items: 1 },
                        ],
                    },
                    { not: { path: Condition, mentions: ':' } },
                  ],
              },
          },
      }
    pass:
      [
        {
          policy:
            {
              $json:
                {
                  Version: '2012-10-17',
                  Statement:
                    [
                      {
                        Effect: Allow,
                        Action: 's3:GetObject',
                        Resource: '*',
                        Principal: { AWS: 'arn:aws:iam::111122223333:root' },
                      },
                    ],
                },
            },
        },
        {
          policy:
            {
              $json:
                {
                  Version: '2012-10-17',
                  Statement:
                    [
                      {
                        Effect: Allow,
                        Action: 's3:GetObject',
                        Resource: '*',
                        Principal: '*',
                        Condition: { StringEquals: { 'aws:PrincipalOrgID': o-example } },
                      },
                    ],
                },
            },
        },
      ]
    fail:
      [
        {
          policy:
            {
              $json:
                {
                  Version: '2012-10-17',
                  Statement: [{ Effect: Allow, Action: 's3:GetObject', Resource: '*', Principal: '*' }],
                },
            },
        },
        {
          policy:
            {
              $json:
                {
                  Version: '2012-10-17',
                  Statement:
                    [{ Effect: Allow, Action: 's3:GetObject', Resource: '*', Principal: { AWS: ['*'] } }],
                },
            },
        },
      ]
