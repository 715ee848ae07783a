id: iam_policy_inline_no_blocked_kms_actions
title: Inline policies do not decrypt with every key
description: Otherwise only each key's own policy stands between the holder and all encrypted data.
problem: the inline policy allows decryption with every KMS key
fix: Name the keys in the statement's resources.
severity: medium
checks:
  - resource: [aws_iam_role_policy, aws_iam_user_policy, aws_iam_group_policy]
    require:
      &policy {
        every: policy,
        json: Statement,
        has:
          {
            not:
              {
                all:
                  [
                    { path: Effect, is: Allow },
                    { path: Action, includes_match: '(?i)^kms:(\*|Decrypt|ReEncrypt(From|\*))$' },
                    { path: Resource, includes: '*' },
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
      {
        policy:
          {
            $json:
              {
                Version: '2012-10-17',
                Statement: [{ Effect: Allow, Action: ['kms:Decrypt'], Resource: '*' }],
              },
          },
      }
  - resource: [aws_iam_role]
    require: { every: inline_policy, has: *policy }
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
