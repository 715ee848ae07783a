id: es_domain_audit_logging_enabled
title: Elasticsearch domains keep audit logs
description: Audit logs record sign-ins and requests by user.
problem: the domain publishes no audit log
fix: Publish "AUDIT_LOGS" to a log group.
severity: medium
checks:
  - resource: [aws_elasticsearch_domain]
    require:
      {
        some: log_publishing_options,
        has: { all: [{ path: log_type, is: AUDIT_LOGS }, { path: enabled, is: true, default: true }] },
      }
    pass:
      {
        log_publishing_options:
          {
            log_type: AUDIT_LOGS,
            cloudwatch_log_group_arn: 'arn:aws:logs:us-east-1:111122223333:log-group:example',
          },
      }
    fail:
      - { advanced_security_options: { enabled: true } }
      - advanced_security_options: { enabled: true }
        log_publishing_options:
          log_type: AUDIT_LOGS
          cloudwatch_log_group_arn: arn:aws:logs:us-east-1:111122223333:log-group:example
          enabled: false
    unfixed: [{}]
remedy:
  summary: Publishes the audit log to a log group. A domain without fine-grained access control has no audit log, and is only checked.
  cost: CloudWatch Logs charges for the logs that it takes in and keeps.
  params:
    log_group_arn:
      type: string
      description: The ARN of a CloudWatch log group whose resource policy lets `es.amazonaws.com` write to it.
  edits:
    - set_block:
        path: log_publishing_options
        key: { log_type: AUDIT_LOGS }
        values: { enabled: true, cloudwatch_log_group_arn: '{{ params.log_group_arn }}' }
      where: { path: advanced_security_options.enabled, is: true }
