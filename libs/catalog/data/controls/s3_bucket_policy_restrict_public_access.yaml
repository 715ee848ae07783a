id: s3_bucket_policy_restrict_public_access
title: S3 bucket policies are not public
description: A statement that allows `*` opens the bucket to the internet, unless a condition pins who or where the caller is.
problem: the bucket policy allows every principal, and no condition pins who or where
fix: Name the principals, or add a condition on a key such as `aws:SourceArn` or `aws:PrincipalOrgID`.
severity: critical
checks:
  - resource: [aws_s3_bucket_policy, aws_s3_bucket]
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
        {
          policy:
            {
              $json:
                {
                  Statement:
                    [
                      {
                        Effect: Allow,
                        Action: 's3:GetObject',
                        Principal: '*',
                        Condition: { IpAddress: { 'aws:SourceIp': ['203.0.113.0/24'] } },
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
        {
          policy:
            {
              $json:
                {
                  Statement:
                    [
                      {
                        Effect: Allow,
                        Action: 's3:GetObject',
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
                        Action: 's3:GetObject',
                        Principal: '*',
                        Condition: { IpAddress: { 'aws:SourceIp': ['0.0.0.0/1', '128.0.0.0/1'] } },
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
                        Action: 's3:GetObject',
                        Principal: '*',
                        Condition: { StringNotEquals: { 'aws:SourceVpce': vpce-1 } },
                      },
                    ],
                },
            },
        },
      ]
no_remedy: Narrowing the grant takes access away, and only its owner knows who needs it.
