id: ebs_encryption_by_default_enabled
title: EBS encryption by default stays on
description: Checks the setting where a module manages it. It cannot tell that a region has none.
problem: the region's default EBS encryption is turned off
fix: Set `enabled` to true.
severity: high
checks:
  - resource: [aws_ebs_encryption_by_default]
    require: { path: enabled, is: true, default: true }
    pass: [{ enabled: true }, {}]
    fail: { enabled: false }
remedy:
  summary: Makes the region encrypt every volume that is created from now on. Code that sets `encrypted = false` on a volume must drop that, or each plan replaces the volumes that it creates.
  edits:
    - set: { path: enabled, value: true }
