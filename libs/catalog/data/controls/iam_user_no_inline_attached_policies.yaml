id: iam_user_no_inline_attached_policies
title: IAM users get permissions through groups
description: Permissions spread over single users are hard to review and to take back.
problem: a policy is given directly to a user
fix: Give the policy to a group or a role, and not to the user.
severity: low
checks:
  - resource: [aws_iam_user_policy, aws_iam_user_policy_attachment]
    require: absent
    pass: { count: 0, user: deploy }
    fail: { user: deploy }
  - resource: [aws_iam_policy_attachment]
    require: { not: { path: users, min_items: 1 } }
    pass: { groups: [deploy] }
    fail: { users: [deploy] }
no_remedy: Removing the policy takes the user's permissions away.
