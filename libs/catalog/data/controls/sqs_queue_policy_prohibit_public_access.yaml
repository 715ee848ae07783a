id: sqs_queue_policy_prohibit_public_access
title: SQS queue policies are not public
description: Anyone could read or inject messages.
problem: the queue policy allows every principal, and no condition pins who or where
fix: Name the principals, or add a condition on a key such as `aws:SourceArn` or `aws:PrincipalOrgID`.
severity: critical
checks:
  - resource: [aws_sqs_queue_policy, aws_sqs_queue]
    require: { not: { path: policy, allows: { principals: anyone } } }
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
        {
          policy:
            {
              $json:
                {
                  Statement:
                    [
                      {
                        Effect: Allow,
                        Action: 'sqs:SendMessage',
                        Principal: '*',
                        Condition: { ArnLike: { 'aws:SourceArn': 'arn:aws:sns:*:111122223333:*' } },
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
        {
          policy:
            {
              $json:
                {
                  Statement:
                    [
                      {
                        Effect: Allow,
                        Action: 'sqs:SendMessage',
                        Principal: '*',
                        Condition: { Bool: { 'aws:SecureTransport': 'true' } },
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
                  Statement:
                    [
                      {
                        Effect: Allow,
                        Action: 'sqs:SendMessage',
                        Principal: '*',
                        Condition: { ArnLike: { 'aws:SourceArn': '*' } },
                      },
                    ],
                },
            },
        },
      ]
no_remedy: Narrowing the grant takes access away, and only its owner knows who needs it.
