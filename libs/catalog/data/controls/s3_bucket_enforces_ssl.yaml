id: s3_bucket_enforces_ssl
title: S3 buckets refuse plain HTTP
description: S3 accepts plain HTTP unless a policy denies it, to every principal and for every action. The check does not read the statement's resources.
problem: no bucket policy refuses requests without TLS
fix: Attach a policy that denies everyone `s3:*` where `aws:SecureTransport` is false.
severity: medium
checks:
  - resource: [aws_s3_bucket]
    require:
      {
        any:
          [
            { path: policy, denies: plain_http },
            { companion: aws_s3_bucket_policy, via: bucket, has: { path: policy, denies: plain_http } },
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
                            Condition: { Bool: { 'aws:SecureTransport': 'true' } },
                          },
                        ],
                    },
                },
            },
        },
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
                            Action: 's3:PutObject',
                            Condition: { Bool: { 'aws:SecureTransport': 'false' } },
                          },
                        ],
                    },
                },
            },
        },
      ]
    unfixed:
      - { policy: { $json: { Statement: [] } } }
      - { website: { index_document: index.html } }
      - aws_s3_bucket_website_configuration: { bucket: $self.id, index_document: { suffix: index.html } }
      - website: { index_document: index.html }
        aws_s3_bucket_policy: { bucket: $self.id, policy: { $json: { Statement: [] } } }
      - aws_s3_bucket_website_configuration: { bucket: $self.id, index_document: { suffix: index.html } }
        aws_s3_bucket_policy: { bucket: $self.id, policy: { $json: { Statement: [] } } }
remedy:
  summary: Adds a statement that denies plain HTTP to the bucket's policy, or gives the bucket a policy of that one statement. A website, whose endpoint has only HTTP, and a bucket with the older inline `policy` are only checked.
  min_provider: '4.0'
  params:
    clients_use_https:
      type: bool
      description: Set it to true once you know that no client uses plain HTTP, and that no code outside the module writes the bucket's policy, which this would overwrite.
  edits:
    - when: { param: clients_use_https }
      add_block:
        hcl: |
          resource "aws_s3_bucket_policy" "this" {
            bucket = {{ block.instance }}.id
            policy = jsonencode({
              Version = "2012-10-17"
              Statement = [{
                Sid       = "DenyPlainHttp"
                Effect    = "Deny"
                Principal = "*"
                Action    = "s3:*"
                Resource  = [{{ block.instance }}.arn, format("%s/*", {{ block.instance }}.arn)]
                Condition = { Bool = { "aws:SecureTransport" = "false" } }
              }]
            })
          }
      where:
        not:
          any:
            - { path: policy, set: true }
            - { some: website }
            - { companion: aws_s3_bucket_website_configuration, via: bucket }
    - match: { resource: aws_s3_bucket_policy }
      when: { param: clients_use_https }
      add_statement:
        path: policy
        value: |-
          {
            Sid       = "DenyPlainHttp"
            Effect    = "Deny"
            Principal = "*"
            Action    = "s3:*"
            Resource  = [{{ block.instance }}.arn, format("%s/*", {{ block.instance }}.arn)]
            Condition = { Bool = { "aws:SecureTransport" = "false" } }
          }
