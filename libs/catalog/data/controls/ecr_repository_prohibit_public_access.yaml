id: ecr_repository_prohibit_public_access
title: ECR repository policies are not public
description: Any AWS account could pull the images.
problem: the repository policy allows every principal, with no condition
fix: Name the principals, or add a condition.
severity: critical
# Every condition key has a colon, and an empty `Condition` has none.
checks:
  - resource: [aws_ecr_repository_policy]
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
                        Action: 'ecr:BatchGetImage',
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
                        Action: 'ecr:BatchGetImage',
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
                  Statement: [{ Effect: Allow, Action: 'ecr:BatchGetImage', Resource: '*', Principal: '*' }],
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
                        Action: 'ecr:BatchGetImage',
                        Resource: '*',
                        Principal: { AWS: ['*'] },
                      },
                    ],
                },
            },
        },
      ]
