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
replaces:
  aws_ebs_volume: [encrypted]
instead: Copy a snapshot of the volume with encryption, and swap in a volume made from the copy.
remedy:
  summary: Encrypts a new volume with the account's default EBS key.
  edits:
    - set: { path: encrypted, value: true }
