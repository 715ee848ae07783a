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
      [
        {},
        {
          log_publishing_options:
            {
              log_type: AUDIT_LOGS,
              cloudwatch_log_group_arn: 'arn:aws:logs:us-east-1:111122223333:log-group:example',
              enabled: false,
            },
        },
      ]
