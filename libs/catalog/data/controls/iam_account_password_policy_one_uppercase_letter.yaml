id: iam_account_password_policy_one_uppercase_letter
title: Passwords have an uppercase letter
description: Checks the account's password policy where a module manages it.
problem: the password policy asks for no uppercase letter
fix: Set `require_uppercase_characters` to true.
severity: low
checks:
  - resource: [aws_iam_account_password_policy]
    require: { path: require_uppercase_characters, is: true }
    pass: { require_uppercase_characters: true }
    fail: [{ require_uppercase_characters: false }, {}]
remedy:
  summary: Requires an upper-case letter in each new password.
  edits:
    - set: { path: require_uppercase_characters, value: true }
