id: sns_topic_policy_prohibit_public_access
title: SNS topic policies are not public
description: Anyone could publish to the topic or subscribe to it.
problem: the topic policy allows every principal, and no condition pins who or where
fix: Name the principals, or add a condition on a key such as `aws:SourceArn` or `aws:PrincipalOrgID`.
severity: critical
checks:
  - resource: [aws_sns_topic_policy, aws_sns_topic]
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
                        Action: 'sns:Publish',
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
                        Action: 'sns:Publish',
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
                  Statement: [{ Effect: Allow, Action: 'sns:Publish', Resource: '*', Principal: '*' }],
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
                    [{ Effect: Allow, Action: 'sns:Publish', Resource: '*', Principal: { AWS: ['*'] } }],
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
                        Action: 'sns:Publish',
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
                        Action: 'sns:Publish',
                        Principal: '*',
                        Condition: { StringEqualsIfExists: { 'aws:SourceAccount': '111122223333' } },
                      },
                    ],
                },
            },
        },
      ]
no_remedy: Narrowing the grant takes access away, and only its owner knows who needs it.
