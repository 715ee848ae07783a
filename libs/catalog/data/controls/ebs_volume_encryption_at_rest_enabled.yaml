id: ebs_volume_encryption_at_rest_enabled
title: EBS volumes are encrypted
description: A module cannot see the account's default, so the volume must say so itself.
problem: the volume is not declared encrypted
fix: Set `encrypted` to true.
severity: high
checks:
  - resource: [aws_ebs_volume]
    require: { path: encrypted, is: true }
    pass: { encrypted: true }
    fail: [{ encrypted: false }, {}]
