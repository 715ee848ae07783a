id: kms_cmk_policy_prohibit_public_access
title: KMS key policies are not public
description: Any AWS account could use such a key.
problem: the key policy allows every principal, with no condition
fix: Name the principals, or add a condition.
severity: critical
# Every condition key has a colon, and an empty `Condition` has none.
checks:
  - resource: [aws_kms_key, aws_kms_key_policy]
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
                        Action: 'kms:Decrypt',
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
                        Action: 'kms:Decrypt',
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
                  Statement: [{ Effect: Allow, Action: 'kms:Decrypt', Resource: '*', Principal: '*' }],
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
                    [{ Effect: Allow, Action: 'kms:Decrypt', Resource: '*', Principal: { AWS: ['*'] } }],
                },
            },
        },
      ]
