id: iam_account_password_policy_one_symbol
title: Passwords have a symbol
description: Checks the account's password policy where a module manages it.
problem: the password policy asks for no symbol
fix: Set `require_symbols` to true.
severity: low
checks:
  - resource: [aws_iam_account_password_policy]
    require: { path: require_symbols, is: true }
    pass: { require_symbols: true }
    fail: [{ require_symbols: false }, {}]
remedy:
  summary: Requires a symbol in each new password.
  edits:
    - set: { path: require_symbols, value: true }
