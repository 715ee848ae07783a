id: iam_policy_custom_no_blocked_kms_actions
title: IAM policies do not decrypt with every key
description: Otherwise only each key's own policy stands between the holder and all encrypted data.
problem: the policy allows decryption with every KMS key
fix: Name the keys in the statement's resources.
severity: medium
checks:
  - resource: [aws_iam_policy]
    require:
      { not: { path: policy, allows: { actions: ['kms:Decrypt', 'kms:ReEncryptFrom'], resources: all } } }
    pass:
      [
        {
          policy:
            {
              $json:
                {
                  Version: '2012-10-17',
                  Statement: [{ Effect: Allow, Action: ['kms:DescribeKey'], Resource: '*' }],
                },
            },
        },
        {
          policy:
            {
              $json:
                {
                  Version: '2012-10-17',
                  Statement: [{ Effect: Deny, Action: ['kms:Decrypt'], Resource: '*' }],
                },
            },
        },
        {
          policy:
            {
              $json:
                { Version: '2012-10-17', Statement: [{ Effect: Allow, NotAction: 'kms:*', Resource: '*' }] },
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
                        Action: 'kms:*',
                        Resource: 'arn:aws:kms:us-east-1:111122223333:key/example',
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
                  Statement: [{ Effect: Allow, Action: ['kms:Decrypt'], Resource: '*' }],
                },
            },
        },
        {
          policy:
            {
              $json:
                { Version: '2012-10-17', Statement: [{ Effect: Allow, Action: 'KMS:de*', Resource: '*' }] },
            },
        },
        {
          policy:
            {
              $json:
                {
                  Version: '2012-10-17',
                  Statement: [{ Effect: Allow, Action: '*', Resource: 'arn:aws:kms:*:*:key/*' }],
                },
            },
        },
        {
          policy:
            {
              $json:
                {
                  Version: '2012-10-17',
                  Statement: [{ Effect: Allow, NotAction: 'kms:Decrypt', Resource: '*' }],
                },
            },
        },
      ]
no_remedy: Narrowing the policy takes permissions away, and only its owner knows which are needed.
