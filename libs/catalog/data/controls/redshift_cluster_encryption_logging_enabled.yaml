id: redshift_cluster_encryption_logging_enabled
title: Redshift clusters are encrypted and logged
description: Both requirements in one control, as several frameworks map them. Before version 6 of the provider, `encrypted` must be set.
problem: the cluster lacks encryption or audit logging
fix: Set `encrypted` to true, and enable logging.
severity: high
checks:
  - resource: [aws_redshift_cluster]
    require:
      {
        all:
          [
            { path: encrypted, is: true, default: true, default_since: '6.0' },
            {
              any:
                [
                  { path: logging.enable, is: true },
                  { companion: aws_redshift_logging, via: cluster_identifier },
                ],
            },
          ],
      }
    pass:
      {
        encrypted: true,
        aws_redshift_logging:
          { cluster_identifier: $self.id, log_destination_type: cloudwatch, log_exports: [connectionlog] },
      }
    fail:
      [
        { encrypted: true },
        { encrypted: false, aws_redshift_logging: { cluster_identifier: $self.id } },
        {
          aws_redshift_logging:
            { cluster_identifier: $self.id, log_destination_type: cloudwatch, log_exports: [connectionlog] },
        },
      ]
remedy:
  summary: Encrypts the cluster, and sends its connection and user logs to CloudWatch Logs. A live cluster can be read-only while AWS encrypts its data.
  cost: CloudWatch Logs charges for the logs that it takes in and keeps.
  min_provider: '5.45'
  edits:
    - set: { path: encrypted, value: true }
    - add_block:
        hcl: |
          resource "aws_redshift_logging" "this" {
            cluster_identifier   = {{ block.instance }}.id
            log_destination_type = "cloudwatch"
            log_exports          = ["connectionlog", "userlog"]
          }
      where: { not: { some: logging } }
