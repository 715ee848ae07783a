id: kms_cmk_policy_prohibit_public_access
title: KMS key policies are not public
description: Any AWS account could use such a key.
problem: the key policy allows every principal, and no condition pins who or where
fix: Name the principals, or add a condition on a key such as `aws:SourceArn` or `aws:PrincipalOrgID`.
severity: critical
checks:
  - resource: [aws_kms_key, aws_kms_key_policy]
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
        {
          policy:
            {
              $json:
                {
                  Statement:
                    [
                      {
                        Effect: Allow,
                        Action: 'kms:Decrypt',
                        Principal: '*',
                        Condition: { StringEquals: { 'kms:CallerAccount': '111122223333' } },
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
        {
          policy:
            {
              $json:
                {
                  Statement:
                    [
                      {
                        Effect: Allow,
                        Action: 'kms:Decrypt',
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
                        Action: 'kms:Decrypt',
                        Principal: '*',
                        Condition: { StringEquals: { 'kms:ViaService': s3.us-east-1.amazonaws.com } },
                      },
                    ],
                },
            },
        },
      ]
no_remedy: Narrowing the grant takes access away, and only its owner knows who needs it.
