id: iam_password_policy_expire_90
title: Passwords expire within 90 days
description: Checks the account's password policy where a module manages it.
problem: passwords last longer than 90 days
fix: Set `max_password_age` to between 1 and 90.
severity: low
checks:
  - resource: [aws_iam_account_password_policy]
    require:
      { all: [{ path: max_password_age, at_least: 1 }, { not: { path: max_password_age, at_least: 91 } }] }
    pass: { max_password_age: 90 }
    fail: [{ max_password_age: 365 }, {}]
