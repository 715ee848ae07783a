id: ssm_parameter_encryption_enabled
title: SSM parameters are encrypted
description: Only a SecureString is encrypted with KMS.
problem: the parameter is stored in clear text
fix: Set `type` to "SecureString".
severity: medium
checks:
  - resource: [aws_ssm_parameter]
    require: { path: type, is: SecureString }
    pass: { type: SecureString }
    fail: { type: String }
no_remedy: Readers that do not ask for decryption would get ciphertext in place of the value.
