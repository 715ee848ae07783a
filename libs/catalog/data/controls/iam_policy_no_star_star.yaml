id: iam_policy_no_star_star
title: IAM policies do not grant everything
description: Whoever holds such a policy is an administrator of the account. `NotAction` and `NotResource` count as everything, since they grant all that they do not list.
problem: the policy allows every action on every resource
fix: List the actions and resources that are needed.
severity: critical
checks:
  - resource: [aws_iam_policy, aws_iam_role_policy, aws_iam_user_policy, aws_iam_group_policy]
    require: { not: { path: policy, allows: { actions: all, resources: all } } }
    pass:
      [
        {
          policy:
            {
              $json:
                {
                  Version: '2012-10-17',
                  Statement: [{ Effect: Allow, Action: ['s3:GetObject'], Resource: '*' }],
                },
            },
        },
        {
          policy:
            { $json: { Version: '2012-10-17', Statement: [{ Effect: Deny, Action: '*', Resource: '*' }] } },
        },
        {
          policy:
            {
              $json:
                {
                  Version: '2012-10-17',
                  Statement: [{ Effect: Allow, NotAction: 's3:DeleteBucket', Resource: 'arn:aws:s3:::data' }],
                },
            },
        },
      ]
    fail:
      [
        {
          policy:
            { $json: { Version: '2012-10-17', Statement: [{ Effect: Allow, Action: '*', Resource: '*' }] } },
        },
        {
          policy:
            {
              $json:
                { Version: '2012-10-17', Statement: [{ Effect: Allow, NotAction: 'iam:*', Resource: '*' }] },
            },
        },
        {
          policy:
            {
              $json:
                {
                  Version: '2012-10-17',
                  Statement: [{ Effect: Allow, Action: '*', NotResource: 'arn:aws:s3:::data' }],
                },
            },
        },
        {
          policy:
            {
              $json:
                {
                  Version: '2012-10-17',
                  Statement: [{ Effect: Allow, Action: '*:*', Resource: 'arn:aws:*:*:*:*' }],
                },
            },
        },
      ]
  - resource: [aws_iam_role]
    require:
      { every: inline_policy, has: { not: { path: policy, allows: { actions: all, resources: all } } } }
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
                $json: { Version: '2012-10-17', Statement: [{ Effect: Allow, Action: '*', Resource: '*' }] },
              },
          },
      }
no_remedy: Narrowing the policy takes permissions away, and only its owner knows which are needed.
