id: iam_policy_inline_no_blocked_kms_actions
title: Inline policies do not decrypt with every key
description: Otherwise only each key's own policy stands between the holder and all encrypted data.
problem: the inline policy allows decryption with every KMS key
fix: Name the keys in the statement's resources.
severity: medium
checks:
  - resource: [aws_iam_role_policy, aws_iam_user_policy, aws_iam_group_policy]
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
                {
                  Version: '2012-10-17',
                  Statement:
                    [
                      {
                        Effect: Allow,
                        Action: 'kms:Re*',
                        NotResource: 'arn:aws:kms:us-east-1:111122223333:key/example',
                      },
                    ],
                },
            },
        },
      ]
  - resource: [aws_iam_role]
    require:
      {
        every: inline_policy,
        has:
          {
            not: { path: policy, allows: { actions: ['kms:Decrypt', 'kms:ReEncryptFrom'], resources: all } },
          },
      }
    pass:
      {
        inline_policy:
          {
            name: app,
            policy:
              {
                $json:
                  {
                    Version: '2012-10-17',
                    Statement: [{ Effect: Allow, Action: 's3:GetObject', Resource: '*' }],
                  },
              },
          },
      }
    fail:
      {
        inline_policy:
          {
            name: app,
            policy:
              {
                $json:
                  {
                    Version: '2012-10-17',
                    Statement: [{ Effect: Allow, Action: 'kms:Decrypt', Resource: '*' }],
                  },
              },
          },
      }
no_remedy: Narrowing the policy takes permissions away, and only its owner knows which are needed.
