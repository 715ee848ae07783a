id: sqs_queue_policy_prohibit_public_access
title: SQS queue policies are not public
description: Anyone could read or inject messages.
problem: the queue policy allows every principal, with no condition
fix: Name the principals, or add a condition.
severity: critical
# Every condition key has a colon, and an empty `Condition` has none.
checks:
  - resource: [aws_sqs_queue_policy, aws_sqs_queue]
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
                        Action: 'sqs:SendMessage',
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
                        Action: 'sqs:SendMessage',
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
                  Statement: [{ Effect: Allow, Action: 'sqs:SendMessage', Resource: '*', Principal: '*' }],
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
                    [{ Effect: Allow, Action: 'sqs:SendMessage', Resource: '*', Principal: { AWS: ['*'] } }],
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
                        Action: 'sqs:SendMessage',
                        Resource: '*',
                        NotPrincipal: { AWS: '111122223333' },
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
                        Action: 'sqs:SendMessage',
                        Resource: '*',
                        Principal: '*',
                        Condition: {},
                      },
                    ],
                },
            },
        },
      ]
