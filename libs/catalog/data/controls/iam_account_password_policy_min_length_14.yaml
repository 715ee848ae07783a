id: iam_account_password_policy_min_length_14
title: Passwords have 14 characters or more
description: Length does the most against guessing.
problem: the password policy allows fewer than 14 characters
fix: Set `minimum_password_length` to 14 or more.
severity: medium
checks:
  - resource: [aws_iam_account_password_policy]
    require: { path: minimum_password_length, at_least: 14, default: 6 }
    pass: { minimum_password_length: 14 }
    fail: [{ minimum_password_length: 8 }, {}]
remedy:
  summary: Requires 14 characters of each new password.
  edits:
    - set: { path: minimum_password_length, value: 14 }
