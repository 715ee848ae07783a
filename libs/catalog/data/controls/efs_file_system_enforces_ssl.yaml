id: efs_file_system_enforces_ssl
title: EFS file systems refuse mounts without TLS
description: A client may mount without TLS unless a policy denies that to every principal.
problem: no file system policy refuses clients without TLS
fix: Attach a policy that denies access where `aws:SecureTransport` is false.
severity: medium
checks:
  - resource: [aws_efs_file_system]
    require:
      {
        companion: aws_efs_file_system_policy,
        via: file_system_id,
        has: { path: policy, denies: plain_http },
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
    fail:
      [
        {},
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
                            Condition: { Bool: { 'aws:SecureTransport': 'true' } },
                          },
                        ],
                    },
                },
            },
        },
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
                            Action: 'elasticfilesystem:ClientWrite',
                            Condition: { Bool: { 'aws:SecureTransport': 'false' } },
                          },
                        ],
                    },
                },
            },
        },
      ]
no_remedy: Clients that mount without TLS would be cut off.
