id: efs_file_system_enforces_ssl
title: EFS file systems refuse mounts without TLS
description: The check is that the policy has a Deny statement with a condition on `aws:SecureTransport`; it does not evaluate the policy.
problem: no file system policy refuses clients without TLS
fix: Attach a policy that denies access where `aws:SecureTransport` is false.
severity: medium
checks:
  - resource: [aws_efs_file_system]
    require:
      {
        companion: aws_efs_file_system_policy,
        via: file_system_id,
        has:
          {
            some: policy,
            json: Statement,
            has: { all: [{ path: Effect, is: Deny }, { path: Condition, mentions: 'aws:SecureTransport' }] },
          },
      }
    pass:
      {
        aws_efs_file_system_policy:
          {
            file_system_id: $self.id,
            policy:
              {
                $json:
                  {
                    Statement:
                      [
                        {
                          Effect: Deny,
                          Principal: '*',
                          Action: '*',
                          Condition: { Bool: { 'aws:SecureTransport': 'false' } },
                        },
                      ],
                  },
              },
          },
      }
    fail: {}
