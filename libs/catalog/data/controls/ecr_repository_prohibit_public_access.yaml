id: ecr_repository_prohibit_public_access
title: ECR repository policies are not public
description: Any AWS account could pull the images.
problem: the repository policy allows every principal, and no condition pins who or where
fix: Name the principals, or add a condition on a key such as `aws:SourceArn` or `aws:PrincipalOrgID`.
severity: critical
checks:
  - resource: [aws_ecr_repository_policy]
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
        {
          policy:
            {
              $json:
                {
                  Statement:
                    [
                      {
                        Effect: Allow,
                        Action: 'ecr:BatchGetImage',
                        Principal: '*',
                        Condition: { Bool: { 'aws:SecureTransport': 'true' } },
                      },
                    ],
                },
            },
        },
      ]
no_remedy: Narrowing the grant takes access away, and only its owner knows who needs it.
