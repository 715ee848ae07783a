id: iam_account_password_policy_one_number
title: Passwords have a digit
description: Checks the account's password policy where a module manages it.
problem: the password policy asks for no digit
fix: Set `require_numbers` to true.
severity: low
checks:
  - resource: [aws_iam_account_password_policy]
    require: { path: require_numbers, is: true }
    pass: { require_numbers: true }
    fail: [{ require_numbers: false }, {}]
remedy:
  summary: Requires a digit in each new password.
  edits:
    - set: { path: require_numbers, value: true }
