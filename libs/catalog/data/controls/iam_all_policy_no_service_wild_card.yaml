id: iam_all_policy_no_service_wild_card
title: IAM policies do not grant a whole service
description: A wildcard also grants the actions that the service adds later.
problem: the policy allows every action of a service
fix: List the actions in place of `service:*` or `NotAction`.
severity: medium
checks:
  - resource: [aws_iam_policy]
    require: { not: { path: policy, allows: { actions: whole_service } } }
    pass:
      [
        {
          policy:
            {
              $json:
                { Version: '2012-10-17', Statement: [{ Effect: Allow, Action: ['s3:Get*'], Resource: '*' }] },
            },
        },
        {
          policy:
            {
              $json:
                {
                  Version: '2012-10-17',
                  Statement: [{ Effect: Deny, Action: ['ec2:DescribeTags', 's3:*'], Resource: '*' }],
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
                  Statement: [{ Effect: Allow, Action: ['ec2:DescribeTags', 's3:*'], Resource: '*' }],
                },
            },
        },
        {
          policy:
            {
              $json:
                { Version: '2012-10-17', Statement: [{ Effect: Allow, NotAction: 'iam:*', Resource: '*' }] },
            },
        },
      ]
no_remedy: Narrowing the policy takes permissions away, and only its owner knows which are needed.
