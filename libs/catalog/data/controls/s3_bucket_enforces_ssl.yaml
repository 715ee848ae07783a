id: s3_bucket_enforces_ssl
title: S3 buckets refuse plain HTTP
description: S3 accepts plain HTTP unless a policy denies it. The check is that the bucket's policy has a Deny statement with a condition on `aws:SecureTransport`; it does not evaluate the policy.
problem: no bucket policy refuses requests without TLS
fix: Attach a policy that denies requests where `aws:SecureTransport` is false.
severity: medium
checks:
  - resource: [aws_s3_bucket]
    require:
      {
        any:
          [
            {
              some: policy,
              json: Statement,
              has:
                { all: [{ path: Effect, is: Deny }, { path: Condition, mentions: 'aws:SecureTransport' }] },
            },
            {
              companion: aws_s3_bucket_policy,
              via: bucket,
              has:
                {
                  some: policy,
                  json: Statement,
                  has:
                    {
                      all: [{ path: Effect, is: Deny }, { path: Condition, mentions: 'aws:SecureTransport' }],
                    },
                },
            },
          ],
      }
    pass:
      {
        aws_s3_bucket_policy:
          {
            bucket: $self.id,
            policy:
              {
                $json:
                  {
                    Statement:
                      [
                        {
                          Effect: Deny,
                          Principal: '*',
                          Action: 's3:*',
                          Resource: 'arn:aws:s3:::example/*',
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
          aws_s3_bucket_policy:
            {
              bucket: $self.id,
              policy:
                {
                  $json:
                    {
                      Statement:
                        [
                          {
                            Effect: Deny,
                            Principal: '*',
                            Action: 's3:DeleteBucket',
                            Resource: 'arn:aws:s3:::example',
                          },
                        ],
                    },
                },
            },
        },
      ]
