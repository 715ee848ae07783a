id: iam_policy_no_star_star
title: IAM policies do not grant everything
description: Whoever holds such a policy is an administrator of the account.
problem: the policy allows every action on every resource
fix: List the actions and resources that are needed.
severity: critical
checks:
  - resource: [aws_iam_policy, aws_iam_role_policy, aws_iam_user_policy, aws_iam_group_policy]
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
                    { path: Action, includes_match: '^\*(:\*)?$' },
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
                  Statement: [{ Effect: Allow, Action: ['s3:GetObject'], Resource: '*' }],
                },
            },
        },
        {
          policy:
            { $json: { Version: '2012-10-17', Statement: [{ Effect: Deny, Action: '*', Resource: '*' }] } },
        },
      ]
    fail:
      {
        policy:
          { $json: { Version: '2012-10-17', Statement: [{ Effect: Allow, Action: '*', Resource: '*' }] } },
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
                $json: { Version: '2012-10-17', Statement: [{ Effect: Allow, Action: '*', Resource: '*' }] },
              },
          },
      }
