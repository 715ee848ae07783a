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
    unfixed: [{ hard_expiry: true }, { allow_users_to_change_password: false }]
remedy:
  summary: Makes users choose a new password at sign-in once theirs is 90 days old. A policy under which they cannot do that themselves is only checked.
  edits:
    - set: { path: max_password_age, value: 90 }
      where:
        all:
          - { path: hard_expiry, is: false }
          - { path: allow_users_to_change_password, default: true, is: true }
