id: iam_account_password_policy_reuse_24
title: Passwords are not reused
description: A leaked password should not come back into use.
problem: the password policy remembers fewer than 24 passwords
fix: Set `password_reuse_prevention` to 24.
severity: low
checks:
  - resource: [aws_iam_account_password_policy]
    require: { path: password_reuse_prevention, at_least: 24 }
    pass: { password_reuse_prevention: 24 }
    fail: [{ password_reuse_prevention: 5 }, {}]
remedy:
  summary: Refuses a user's last 24 passwords.
  edits:
    - set: { path: password_reuse_prevention, value: 24 }
