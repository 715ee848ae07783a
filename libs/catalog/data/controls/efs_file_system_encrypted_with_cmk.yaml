id: efs_file_system_encrypted_with_cmk
title: EFS file systems encrypt with your own key
description: You set the policy of your own key, and can revoke it.
problem: the file system is not encrypted with a customer managed key
fix: Set `encrypted` to true, and give a KMS key.
severity: medium
checks:
  - resource: [aws_efs_file_system]
    require: { all: [{ path: encrypted, is: true }, { path: kms_key_id, set: true }] }
    pass: { encrypted: true, kms_key_id: 'arn:aws:kms:us-east-1:111122223333:key/example' }
    fail: [{ encrypted: true }, {}]
replaces:
  aws_efs_file_system: [encrypted, kms_key_id]
instead: Create a second file system with the setting, copy the files with DataSync or AWS Backup, and move the mounts to it.
remedy:
  summary: Encrypts a new file system with your key.
  cost: AWS KMS charges for each request to the key.
  params:
    kms_key_arn:
      type: string
      description: The ARN of a KMS key in the same region, which whoever applies must be allowed to use.
  edits:
    - set: { path: encrypted, value: true }
    - set: { path: kms_key_id, value: '{{ params.kms_key_arn }}' }
