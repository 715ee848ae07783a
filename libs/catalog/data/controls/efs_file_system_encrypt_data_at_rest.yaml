id: efs_file_system_encrypt_data_at_rest
title: EFS file systems are encrypted
description: Encryption can only be chosen when a file system is created.
problem: the file system is not encrypted
fix: Set `encrypted` to true.
severity: high
checks:
  - resource: [aws_efs_file_system]
    require: { path: encrypted, is: true }
    pass: { encrypted: true }
    fail: [{ encrypted: false }, {}]
replaces:
  aws_efs_file_system: [encrypted]
instead: Create a second file system with the setting, copy the files with DataSync or AWS Backup, and move the mounts to it.
remedy:
  summary: Encrypts a new file system.
  edits:
    - set: { path: encrypted, value: true }
