id: iam_account_password_policy_strong_min_reuse_24
title: The password policy is strong
description: All of the password requirements in one control, as several frameworks map them.
problem: the password policy is weak
fix: Require 14 characters of all four kinds, remember 24 passwords, and expire them within 90 days.
severity: medium
checks:
  - resource: [aws_iam_account_password_policy]
    require:
      {
        all:
          [
            { path: minimum_password_length, at_least: 14, default: 6 },
            { path: password_reuse_prevention, at_least: 24 },
            { path: require_lowercase_characters, is: true },
            { path: require_uppercase_characters, is: true },
            { path: require_numbers, is: true },
            { path: require_symbols, is: true },
            { path: max_password_age, at_least: 1 },
            { not: { path: max_password_age, at_least: 91 } },
          ],
      }
    pass:
      {
        minimum_password_length: 14,
        password_reuse_prevention: 24,
        require_lowercase_characters: true,
        require_uppercase_characters: true,
        require_numbers: true,
        require_symbols: true,
        max_password_age: 90,
      }
    fail: [{ minimum_password_length: 14 }, {}]
remedy:
  summary: Raises each setting that falls short. Passwords expire only where users can choose a new one themselves.
  edits:
    - set: { path: minimum_password_length, value: 14 }
    - set: { path: password_reuse_prevention, value: 24 }
    - set: { path: require_lowercase_characters, value: true }
    - set: { path: require_uppercase_characters, value: true }
    - set: { path: require_numbers, value: true }
    - set: { path: require_symbols, value: true }
    - set: { path: max_password_age, value: 90 }
      where:
        all:
          - { path: hard_expiry, is: false }
          - { path: allow_users_to_change_password, default: true, is: true }
