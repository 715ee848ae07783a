id: iam_account_password_policy_one_lowercase_letter
title: Passwords have a lowercase letter
description: Checks the account's password policy where a module manages it.
problem: the password policy asks for no lowercase letter
fix: Set `require_lowercase_characters` to true.
severity: low
checks:
  - resource: [aws_iam_account_password_policy]
    require: { path: require_lowercase_characters, is: true }
    pass: { require_lowercase_characters: true }
    fail: [{ require_lowercase_characters: false }, {}]
remedy:
  summary: Requires a lower-case letter in each new password.
  edits:
    - set: { path: require_lowercase_characters, value: true }
