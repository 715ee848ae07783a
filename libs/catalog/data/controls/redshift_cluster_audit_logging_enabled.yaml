id: redshift_cluster_audit_logging_enabled
title: Redshift clusters keep audit logs
description: Audit logs record connections, user changes and queries.
problem: the cluster has no audit logging
fix: Enable logging for the cluster.
severity: medium
checks:
  - resource: [aws_redshift_cluster]
    require:
      {
        any:
          [{ path: logging.enable, is: true }, { companion: aws_redshift_logging, via: cluster_identifier }],
      }
    pass:
      {
        aws_redshift_logging:
          { cluster_identifier: $self.id, log_destination_type: cloudwatch, log_exports: [connectionlog] },
      }
    fail: {}
remedy:
  summary: Sends the connection and user logs to CloudWatch Logs, in place of any logging that other code has set up.
  cost: CloudWatch Logs charges for the logs that it takes in and keeps.
  min_provider: '5.45'
  edits:
    - add_block:
        hcl: |
          resource "aws_redshift_logging" "this" {
            cluster_identifier   = {{ block.instance }}.id
            log_destination_type = "cloudwatch"
            log_exports          = ["connectionlog", "userlog"]
          }
      where: { not: { some: logging } }
