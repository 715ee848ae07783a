_:
  - &kms_cost AWS KMS charges for each request to the key.
  - &logs_cost CloudWatch Logs charges for the logs that it takes in and keeps.
  - &s3_logs_cost S3 charges for storing the logs.
  - &log_group { type: string, description: The ARN of a CloudWatch log group in the same region. }
  - &search_log_group { type: string, description: The ARN of a CloudWatch log group whose resource policy lets `es.amazonaws.com` write to it. }
  - &access_log_format '"$context.identity.sourceIp [$context.requestTime] $context.status $context.requestId"'

apigateway_rest_api_stage_use_ssl_certificate:
  summary: Makes the stage present a client certificate to its backends.
  params: { client_certificate_id: { type: string, description: The id of an API Gateway client certificate in the same region. } }
  edits: [{ set: { path: client_certificate_id, value: '{{ params.client_certificate_id }}' } }]
apigateway_rest_api_stage_xray_tracing_enabled:
  summary: Switches X-Ray tracing on.
  cost: X-Ray charges for each trace that it records.
  edits: [{ set: { path: xray_tracing_enabled, value: true } }]
apigateway_stage_cache_encryption_at_rest_enabled:
  summary: Encrypts the cached responses.
  edits: [{ set: { path: settings.cache_data_encrypted, value: true } }]
apigateway_stage_logging_enabled:
  summary: Sends access logs to a log group. For a REST API, the account's API Gateway settings must already name a CloudWatch role.
  cost: *logs_cost
  params: { log_group_arn: *log_group }
  edits: &stage_logs
    - set_block: { path: access_log_settings, values: { destination_arn: '{{ params.log_group_arn }}', format: *access_log_format } }
gatewayv2_stage_access_logging_enabled:
  summary: Sends access logs to a log group.
  cost: *logs_cost
  params: { log_group_arn: *log_group }
  edits: *stage_logs
cloudfront_distribution_default_root_object_configured:
  summary: Serves an object at the root, in place of a listing of the bucket. A distribution with a custom origin is only checked, since that origin answers for the root.
  params: { root_object: { type: string, description: 'The object to serve at the root, such as `index.html`.' } }
  edits:
    - set: { path: default_root_object, value: '{{ params.root_object }}' }
      where: { not: { some: origin.custom_origin_config } }
  left: [{ origin: { custom_origin_config: {} } }]
cloudfront_distribution_logging_enabled:
  summary: Sends access logs to a bucket.
  cost: *s3_logs_cost
  params: { log_bucket: { type: string, description: The name of a bucket that has ACLs enabled. } }
  edits: [{ set: { path: logging_config.bucket, value: 'format("%s.s3.amazonaws.com", {{ params.log_bucket }})' } }]
cloudtrail_multi_region_trail_enabled:
  summary: Makes the trail record all regions, and the global services too, as AWS then requires.
  cost: CloudTrail charges for management events that another trail already records, and S3 for the added logs.
  edits:
    - set: { path: is_multi_region_trail, value: true }
    - set: { path: include_global_service_events, value: true, keep: { path: include_global_service_events, default: true, is: true } }
  fail: [{ include_global_service_events: false }]
cloudtrail_s3_data_events_enabled:
  summary: Records reads and writes of all S3 objects, beside the management events. A trail that has selectors of its own is only checked.
  cost: CloudTrail charges for each data event, which adds up on a busy bucket.
  params: { partition: { type: string, description: The account's AWS partition., default: aws } }
  edits:
    - set_block:
        path: event_selector
        values: { data_resource.type: '"AWS::S3::Object"', data_resource.values: '[format("arn:%s:s3", {{ params.partition }})]' }
      where: { not: { any: [{ some: event_selector }, { some: advanced_event_selector }] } }
  left:
    - { event_selector: { read_write_type: WriteOnly } }
    - { advanced_event_selector: { field_selector: { field: eventCategory, equals: [Management] } } }
cloudtrail_trail_enabled:
  summary: Starts the trail.
  cost: CloudTrail charges for events beyond one copy of the management events, and S3 for storing the logs.
  edits: [{ set: { path: enable_logging, value: true } }]
cloudtrail_trail_integrated_with_logs:
  summary: Sends the trail's events to a log group too.
  cost: *logs_cost
  params:
    log_group_arn: *log_group
    log_role_arn: { type: string, description: The ARN of a role that lets CloudTrail write to the log group. }
  edits:
    - set: { path: cloud_watch_logs_group_arn, value: 'format("%s:*", trimsuffix({{ params.log_group_arn }}, ":*"))' }
    - set: { path: cloud_watch_logs_role_arn, value: '{{ params.log_role_arn }}', keep: false }
cloudtrail_trail_logs_encrypted_with_kms_cmk:
  summary: Encrypts new log files with your key.
  cost: *kms_cost
  key: CloudTrail and the readers of the logs
  edits: &kms_key_id [{ set: { path: kms_key_id, value: '{{ params.kms_key_arn }}' } }]
cloudtrail_trail_validation_enabled:
  summary: Makes CloudTrail deliver signed digests of its log files.
  edits: [{ set: { path: enable_log_file_validation, value: true } }]
cloudwatch_alarm_action_enabled:
  summary: Makes an alarm that has no action notify a topic.
  cost: SNS charges for each notification.
  params: { alarm_topic_arn: { type: string, description: The ARN of an SNS topic in the same region that CloudWatch may publish to. } }
  edits: [{ list_add: { path: alarm_actions, values: ['{{ params.alarm_topic_arn }}'] } }]
cloudwatch_alarm_action_enabled_check:
  summary: Switches the alarm's notifications on. An alarm that would stop, scale or invoke something is only checked.
  cost: SNS charges for each notification.
  edits:
    - set: { path: actions_enabled, value: true }
      where:
        not:
          any:
            - { path: alarm_actions, includes_match: &acts '^arn:[^:]+:(automate|swf|autoscaling|lambda|ssm)' }
            - { path: ok_actions, includes_match: *acts }
            - { path: insufficient_data_actions, includes_match: *acts }
  left: [{ actions_enabled: false, alarm_actions: ['arn:aws:automate:eu-west-1:ec2:terminate'] }]
cloudwatch_log_group_retention_period_365:
  summary: Raises a shorter retention to 365 days. A group of the delivery class, whose retention is fixed, is only checked.
  cost: CloudWatch Logs charges for keeping the logs longer.
  edits:
    - set: { path: retention_in_days, value: 365 }
      where: { not: { path: log_group_class, is: DELIVERY } }
dax_cluster_encryption_at_rest_enabled:
  summary: Encrypts a new cluster, unless its nodes are of the r3 family, which cannot be.
  edits:
    - set: { path: server_side_encryption.enabled, value: true }
      where: { not: { path: node_type, matches: '^dax[.]r3[.]' } }
  left: [{ node_type: dax.r3.large }]
dynamodb_table_deletion_protection_enabled:
  summary: Protects the table from deletion. An apply that would delete or replace it then fails.
  edits: [{ set: { path: deletion_protection_enabled, value: true } }]
dynamodb_table_encrypted_with_kms: &table_key
  summary: Encrypts the table with your key, while it stays in use. A table with replicas is only checked, since each needs a key in its own region.
  cost: *kms_cost
  key: the table's readers and writers
  edits:
    - set_block: { path: server_side_encryption, values: { enabled: true, kms_key_arn: '{{ params.kms_key_arn }}' } }
      where: { not: { some: replica } }
  left: [{ stream_enabled: true, stream_view_type: NEW_AND_OLD_IMAGES, replica: { region_name: us-east-1 } }]
dynamodb_table_encryption_enabled: *table_key
dynamodb_table_point_in_time_recovery_enabled:
  summary: Switches point-in-time recovery on.
  cost: DynamoDB charges for continuous backups by the table's size.
  edits: [{ set: { path: point_in_time_recovery.enabled, value: true } }]
ebs_attached_volume_encryption_enabled:
  summary: Encrypts new volumes, and those of a new instance, with the account's default EBS key. An instance from a launch template is only checked, since the change would override the template's volumes.
  edits:
    - match: { resource: [aws_instance, aws_spot_instance_request] }
      set: { path: root_block_device.encrypted, value: true }
      where: &no_template { not: { some: launch_template } }
    - match: { resource: [aws_instance, aws_spot_instance_request] }
      set: { path: ebs_block_device.encrypted, value: true }
      where: *no_template
    - match: { resource: aws_ebs_volume }
      set: { path: encrypted, value: true }
  left: &from_template [{ launch_template: { name: web } }]
ebs_encryption_by_default_enabled:
  summary: Makes the region encrypt every volume that is created from now on. Code that sets `encrypted = false` on a volume must drop that, or each plan replaces the volumes that it creates.
  edits: [{ set: { path: enabled, value: true } }]
ebs_volume_encryption_at_rest_enabled:
  summary: Encrypts a new volume with the account's default EBS key.
  edits: [{ set: { path: encrypted, value: true } }]
ec2_instance_detailed_monitoring_enabled:
  summary: Makes the instance report its metrics every minute.
  cost: CloudWatch charges for each of the instance's metrics.
  edits: [{ set: { path: monitoring, value: true } }]
ec2_instance_ebs_optimized:
  summary: Makes a new instance EBS-optimized. The old families that lack this or charge for it, t2 among them, are only checked.
  edits:
    - set: { path: ebs_optimized, value: true }
      where:
        all:
          - { path: instance_type, set: true }
          - { not: { path: instance_type, matches: '^(t[12]|m[123]|c[13]|cc2|cr1|g2|hs1|i2|r3)[.]' } }
  left: [{ instance_type: t2.micro }]
ec2_instance_iam_profile_attached: &profile
  summary: Attaches an instance profile, in place of any that was attached outside Terraform. An instance from a launch template is only checked, since the template may name one.
  params: { instance_profile: { type: string, description: The name of an instance profile whose role every instance may hold. } }
  edits:
    - set: { path: iam_instance_profile, value: '{{ params.instance_profile }}' }
      where: *no_template
  left: *from_template
ec2_instance_using_iam_instance_role: *profile
ecr_repository_image_scan_on_push_enabled:
  summary: Scans each image as it is pushed.
  edits: [{ set: { path: image_scanning_configuration.scan_on_push, value: true } }]
ecs_cluster_container_insights_enabled:
  summary: Switches Container Insights on.
  cost: CloudWatch charges for the metrics and logs of each task.
  edits: [{ set_block: { path: setting, key: { name: containerInsights }, values: { value: '"enabled"' } } }]
efs_file_system_encrypt_data_at_rest:
  summary: Encrypts a new file system.
  edits: [{ set: { path: encrypted, value: true } }]
efs_file_system_encrypted_with_cmk:
  summary: Encrypts a new file system with your key.
  cost: *kms_cost
  key: whoever applies
  edits:
    - set: { path: encrypted, value: true }
    - set: { path: kms_key_id, value: '{{ params.kms_key_arn }}' }
eks_cluster_control_plane_audit_logging_enabled:
  summary: Adds the audit log to the control plane's logs.
  cost: *logs_cost
  edits: [{ list_add: { path: enabled_cluster_log_types, values: ['"audit"'] } }]
eks_cluster_secrets_encrypted:
  summary: Encrypts the cluster's secrets with your key. This cannot be undone, so a plan without it replaces the cluster.
  cost: *kms_cost
  key: the cluster's role and whoever applies
  edits:
    - set_block: { path: encryption_config, values: { resources: '["secrets"]', provider.key_arn: '{{ params.kms_key_arn }}' } }
elasticache_cluster_auto_minor_version_upgrade_enabled:
  summary: Lets AWS install minor versions in the maintenance window, which restarts the nodes.
  edits: &minor [{ set: { path: auto_minor_version_upgrade, value: true } }]
elasticache_redis_cluster_automatic_backup_retention_15_days:
  summary: Keeps daily snapshots for 15 days. Taking one needs spare memory on the node.
  cost: ElastiCache charges for storing the snapshots.
  edits:
    - set: { path: snapshot_retention_limit, value: 15 }
      where: { not: { path: node_type, is: cache.t1.micro } }
  left: [{ node_type: cache.t1.micro }]
elasticache_replication_group_auto_failover_enabled:
  summary: Switches automatic failover on. A group without a replica is only checked.
  edits:
    - set: { path: automatic_failover_enabled, value: true }
      where: { any: [{ path: num_cache_clusters, at_least: 2 }, { path: replicas_per_node_group, at_least: 1 }] }
  left: [{ num_cache_clusters: 1 }]
elasticache_replication_group_encryption_at_rest_enabled:
  summary: Encrypts a new group. A member of a global datastore, and a node type or Redis version that is too old for it, are only checked.
  edits:
    - set: { path: at_rest_encryption_enabled, value: true }
      where:
        not:
          any:
            - { path: global_replication_group_id, set: true }
            - { path: node_type, matches: '^cache[.](t1|m[123]|c1|r3)[.]' }
            - { path: engine_version, matches: '^[23][.]' }
  left: [{ node_type: cache.m3.medium }]
elb_application_classic_lb_logging_enabled:
  summary: Sends access logs to a bucket. A bucket that the load balancer already names stays.
  cost: *s3_logs_cost
  params: { log_bucket: { type: string, description: The name of a bucket in the same region whose policy lets Elastic Load Balancing write to it. } }
  edits: [{ set_block: { path: access_logs, values: { enabled: true, bucket: '{{ params.log_bucket }}' } } }]
elb_application_lb_deletion_protection_enabled:
  summary: Protects the load balancer from deletion. An apply that would delete or replace it then fails.
  edits: [{ set: { path: enable_deletion_protection, value: true } }]
elb_application_lb_http_drop_invalid_header_enabled:
  summary: Strips headers whose names hold more than letters, digits and hyphens, such as an underscore. The requests still reach their targets.
  edits: [{ set: { path: drop_invalid_header_fields, value: true } }]
elb_classic_lb_cross_zone_load_balancing_enabled:
  summary: Spreads requests over the instances of all zones.
  edits: [{ set: { path: cross_zone_load_balancing, value: true } }]
es_domain_encryption_at_rest_enabled:
  summary: Encrypts a new domain. Versions before 5.1, and the t2, m3 and r3 families, cannot be, and are only checked.
  edits:
    - set: { path: encrypt_at_rest.enabled, value: true }
      where:
        not:
          any:
            - { path: elasticsearch_version, default: '1.5', matches: '^([12][.]|5[.]0)' }
            - { path: cluster_config.instance_type, matches: &old_nodes '^(t2|m3|r3)[.]' }
  fail: [{ elasticsearch_version: '6.5' }]
  left: [{ elasticsearch_version: null }, { cluster_config: { instance_type: t2.small.elasticsearch } }]
es_domain_logs_to_cloudwatch: &search_logs
  summary: Publishes the error log and both slow logs to a log group.
  cost: *logs_cost
  params: { log_group_arn: *search_log_group }
  edits:
    - set_block: { path: log_publishing_options, key: { log_type: ES_APPLICATION_LOGS }, values: &publish { enabled: true, cloudwatch_log_group_arn: '{{ params.log_group_arn }}' } }
    - set_block: { path: log_publishing_options, key: { log_type: SEARCH_SLOW_LOGS }, values: *publish }
    - set_block: { path: log_publishing_options, key: { log_type: INDEX_SLOW_LOGS }, values: *publish }
es_domain_node_to_node_encryption_enabled:
  summary: Encrypts the traffic between a new domain's nodes. Versions before 6.0 cannot, and are only checked.
  edits:
    - set: { path: node_to_node_encryption.enabled, value: true }
      where: { not: { path: elasticsearch_version, default: '1.5', matches: '^[125][.]' } }
  fail: [{ elasticsearch_version: '6.5' }]
  left: [{ elasticsearch_version: '5.6' }]
opensearch_domain_audit_logging_enabled:
  summary: Publishes the audit log to a log group. A domain without fine-grained access control has no audit log, and is only checked.
  cost: *logs_cost
  params: { log_group_arn: *search_log_group }
  edits:
    - set_block: { path: log_publishing_options, key: { log_type: AUDIT_LOGS }, values: *publish }
      where: { path: advanced_security_options.enabled, is: true }
opensearch_domain_encryption_at_rest_enabled:
  summary: Encrypts a new domain. Elasticsearch before 5.1, and the t2, m3 and r3 families, cannot be, and are only checked.
  edits:
    - set: { path: encrypt_at_rest.enabled, value: true }
      where:
        not:
          any:
            - { path: engine_version, matches: '^Elasticsearch_([12][.]|5[.]0)' }
            - { path: cluster_config.instance_type, matches: *old_nodes }
  fail: [{ engine_version: Elasticsearch_6.5 }]
  left: [{ cluster_config: { instance_type: t2.small.search } }]
opensearch_domain_logs_to_cloudwatch: *search_logs
opensearch_domain_node_to_node_encryption_enabled:
  summary: Encrypts the traffic between a new domain's nodes. Elasticsearch before 6.0 cannot, and is only checked.
  edits:
    - set: { path: node_to_node_encryption.enabled, value: true }
      where: { not: { path: engine_version, matches: '^Elasticsearch_[125][.]' } }
  fail: [{ engine_version: Elasticsearch_6.5 }]
  left: [{ engine_version: Elasticsearch_5.6 }]
iam_account_password_policy_min_length_14:
  summary: Requires 14 characters of each new password.
  edits: [&length { set: { path: minimum_password_length, value: 14 } }]
iam_account_password_policy_one_lowercase_letter:
  summary: Requires a lower-case letter in each new password.
  edits: [&lower { set: { path: require_lowercase_characters, value: true } }]
iam_account_password_policy_one_number:
  summary: Requires a digit in each new password.
  edits: [&digit { set: { path: require_numbers, value: true } }]
iam_account_password_policy_one_symbol:
  summary: Requires a symbol in each new password.
  edits: [&symbol { set: { path: require_symbols, value: true } }]
iam_account_password_policy_one_uppercase_letter:
  summary: Requires an upper-case letter in each new password.
  edits: [&upper { set: { path: require_uppercase_characters, value: true } }]
iam_account_password_policy_reuse_24:
  summary: Refuses a user's last 24 passwords.
  edits: [&reuse { set: { path: password_reuse_prevention, value: 24 } }]
iam_password_policy_expire_90:
  summary: Makes users choose a new password at sign-in once theirs is 90 days old. A policy under which they cannot do that themselves is only checked.
  edits:
    - &expire
      set: { path: max_password_age, value: 90 }
      where: { all: [{ path: hard_expiry, is: false }, { path: allow_users_to_change_password, default: true, is: true }] }
  left: [{ hard_expiry: true }, { allow_users_to_change_password: false }]
iam_account_password_policy_strong_min_reuse_24:
  summary: Raises each setting that falls short. Passwords expire only where users can choose a new one themselves.
  edits: [*length, *reuse, *lower, *upper, *digit, *symbol, *expire]
kinesis_stream_server_side_encryption_enabled:
  summary: Encrypts new records with your key.
  cost: *kms_cost
  key: the stream's producers and consumers
  edits:
    - set: { path: encryption_type, value: '"KMS"' }
    - set: { path: kms_key_id, value: '{{ params.kms_key_arn }}' }
kms_cmk_rotation_enabled:
  summary: Rotates the key's material. What was encrypted before stays readable.
  cost: AWS KMS adds a monthly charge for each of the first two rotations.
  edits: [{ set: { path: enable_key_rotation, value: true } }]
lambda_function_dead_letter_queue_configured:
  summary: Sends the events that the function fails on to a queue or topic. Lambda@Edge takes no function that has one.
  cost: SQS or SNS charges for each failed event.
  params: { dead_letter_arn: { type: string, description: The ARN of a standard SQS queue or SNS topic. Lambda refuses it unless the function's role may send to it. } }
  edits: [{ set: { path: dead_letter_config.target_arn, value: '{{ params.dead_letter_arn }}' } }]
log_group_encryption_at_rest_enabled:
  summary: Encrypts new log events with your key.
  cost: *kms_cost
  key: CloudWatch Logs
  edits: *kms_key_id
rds_db_cluster_aurora_mysql_audit_logging_enabled:
  summary: Exports the audit log to CloudWatch Logs. It stays empty until the cluster's parameter group switches auditing on.
  cost: *logs_cost
  edits:
    - list_add: { path: enabled_cloudwatch_logs_exports, values: ['"audit"'] }
      where: &not_serverless { not: { path: engine_mode, is: serverless } }
rds_db_cluster_aurora_postgres_logging_enabled:
  summary: Exports the PostgreSQL log to CloudWatch Logs.
  cost: *logs_cost
  edits:
    - list_add: { path: enabled_cloudwatch_logs_exports, values: ['"postgresql"'] }
      where: *not_serverless
rds_db_cluster_automatic_minor_version_upgrade_enabled:
  summary: Lets AWS install minor versions in the maintenance window, with a short outage. A cluster that pins a minor version must then follow in its `engine_version`.
  edits: *minor
rds_db_cluster_copy_tags_to_snapshot_enabled:
  summary: Copies the cluster's tags to its snapshots.
  edits: &copy_tags [{ set: { path: copy_tags_to_snapshot, value: true } }]
rds_db_cluster_deletion_protection_enabled:
  summary: Protects the cluster from deletion. An apply that would delete or replace it then fails.
  edits: &protect [{ set: { path: deletion_protection, value: true } }]
rds_db_cluster_encryption_at_rest_enabled:
  summary: Encrypts a new cluster. A replica, a restored cluster and a member of a global database take their encryption from their source, and are only checked.
  edits:
    - set: { path: storage_encrypted, value: true }
      where:
        not:
          any:
            - { path: replication_source_identifier, set: true }
            - { path: global_cluster_identifier, set: true }
            - { path: snapshot_identifier, set: true }
            - { some: restore_to_point_in_time }
  left: [{ snapshot_identifier: nightly }, { global_cluster_identifier: world }]
rds_db_cluster_iam_authentication_enabled:
  summary: Lets users of an Aurora cluster sign in through IAM as well. Passwords keep working. Other clusters are only checked.
  edits:
    - set: { path: iam_database_authentication_enabled, value: true }
      where: { all: [{ path: engine, matches: ^aurora }, *not_serverless] }
  left: [{ engine_mode: serverless }]
rds_db_instance_and_cluster_enhanced_monitoring_enabled:
  summary: Collects the operating system's metrics every minute. An interval or role that is already set stays. RDS Custom is only checked.
  cost: *logs_cost
  params: { monitoring_role_arn: { type: string, description: The ARN of a role with the policy `AmazonRDSEnhancedMonitoringRole`. } }
  edits:
    - set: { path: monitoring_interval, value: 60 }
      where: &not_custom { not: { path: engine, matches: ^custom- } }
    - set: { path: monitoring_role_arn, value: '{{ params.monitoring_role_arn }}' }
      where: *not_custom
  left: [{ engine: custom-oracle-ee }]
rds_db_instance_automatic_minor_version_upgrade_enabled:
  summary: Lets AWS install minor versions in the maintenance window, with a short outage. A database that pins a minor version is only checked, since later plans would try to go back to it. So is RDS Custom.
  edits:
    - set: { path: auto_minor_version_upgrade, value: true }
      where:
        not:
          any:
            - { path: engine, matches: ^custom- }
            - { path: engine_version, matches: '[.].+[.]' }
            - { all: [{ path: engine, is: postgres }, { path: engine_version, matches: '[.]' }] }
  left:
    - { auto_minor_version_upgrade: false, engine_version: '17.2' }
    - { auto_minor_version_upgrade: false, engine: mysql, engine_version: 8.0.40 }
rds_db_instance_backup_enabled:
  summary: Switches daily backups on. That takes a live database offline for a moment, in its next maintenance window unless it sets `apply_immediately`.
  cost: RDS charges for backups beyond the size of the database.
  params:
    backup_days:
      type: number
      description: How long to keep backups, from 1 to 35 days. Less than 35 can shorten a period that was set outside Terraform.
      default: 35
  edits: [{ set: { path: backup_retention_period, value: '{{ params.backup_days }}' } }]
rds_db_instance_copy_tags_to_snapshot_enabled:
  summary: Copies the database's tags to its snapshots.
  edits: *copy_tags
rds_db_instance_deletion_protection_enabled:
  summary: Protects the database from deletion. An apply that would delete or replace it then fails.
  edits: *protect
rds_db_instance_encryption_at_rest_enabled:
  summary: Encrypts a new database. A replica or a restored database takes its encryption from its source, and is only checked. So are the oldest instance classes, which cannot encrypt.
  edits:
    - set: { path: storage_encrypted, value: true }
      where:
        not:
          any:
            - { path: replicate_source_db, set: true }
            - { path: snapshot_identifier, set: true }
            - { some: restore_to_point_in_time }
            - { path: instance_class, matches: '^db[.](m[12][.]|t[12][.]micro)' }
  left: [{ replicate_source_db: primary }, { snapshot_identifier: nightly }, { instance_class: db.t2.micro }]
rds_db_instance_iam_authentication_enabled:
  summary: Lets users sign in through IAM as well, on MySQL, PostgreSQL, and MariaDB from 10.6. Passwords keep working.
  edits:
    - set: { path: iam_database_authentication_enabled, value: true }
      where:
        any:
          - { path: engine, in: [mysql, postgres] }
          - { all: [{ path: engine, is: mariadb }, { not: { path: engine_version, matches: '^10[.][0-5]([.]|$)' } }] }
  left: [{ engine: mariadb, engine_version: '10.5' }]
rds_db_instance_logging_enabled:
  summary: Exports the engine's main log to CloudWatch Logs. RDS Custom, and a database that does not name its engine, are only checked.
  cost: *logs_cost
  edits:
    - list_add: { path: enabled_cloudwatch_logs_exports, values: ['"postgresql"'] }
      where: { path: engine, is: postgres }
    - list_add: { path: enabled_cloudwatch_logs_exports, values: ['"error"'] }
      where: { path: engine, matches: ^(mysql|mariadb|sqlserver) }
    - list_add: { path: enabled_cloudwatch_logs_exports, values: ['"alert"'] }
      where: { path: engine, matches: ^oracle }
    - list_add: { path: enabled_cloudwatch_logs_exports, values: ['"diag.log"'] }
      where: { path: engine, matches: ^db2 }
  fail: [{ engine: mysql }, { engine: oracle-ee }, { engine: db2-se }]
  left: [{ engine: custom-oracle-ee }]
rds_db_instance_mariadb_logging_enabled:
  summary: Exports the audit and error logs to CloudWatch Logs. The audit log stays empty until the option group has the audit plugin.
  cost: *logs_cost
  edits: [{ list_add: { path: enabled_cloudwatch_logs_exports, values: ['"audit"', '"error"'] } }]
rds_db_instance_multiple_az_enabled:
  summary: Adds a standby in another zone, which slows a live database while it is copied. SQL Server, Db2, RDS Custom and a database that names its zone are only checked.
  cost: The standby doubles the price of the instance and its storage.
  edits:
    - set: { path: multi_az, value: true }
      where: { all: [{ path: engine, matches: ^(mysql|mariadb|postgres|oracle) }, { path: availability_zone, set: false }] }
  left: [{ availability_zone: eu-west-1a }, { engine: sqlserver-ex }]
rds_db_instance_postgres_logging_enabled:
  summary: Exports the PostgreSQL log to CloudWatch Logs.
  cost: *logs_cost
  edits: [{ list_add: { path: enabled_cloudwatch_logs_exports, values: ['"postgresql"'] } }]
rds_db_instance_sql_server_logging_enabled:
  summary: Exports the error log to CloudWatch Logs.
  cost: *logs_cost
  edits: [{ list_add: { path: enabled_cloudwatch_logs_exports, values: ['"error"'] } }]
redshift_cluster_audit_logging_enabled:
  summary: Sends the connection and user logs to CloudWatch Logs, in place of any logging that other code has set up.
  cost: *logs_cost
  edits:
    - &redshift_logging
      add_block:
        hcl: |
          resource "aws_redshift_logging" "this" {
            cluster_identifier   = {{ block.instance }}.id
            log_destination_type = "cloudwatch"
            log_exports          = ["connectionlog", "userlog"]
          }
      where: { not: { some: logging } }
redshift_cluster_automatic_snapshots_min_7_days:
  summary: Keeps automated snapshots for 7 days.
  edits: [{ set: { path: automated_snapshot_retention_period, value: 7 } }]
redshift_cluster_automatic_upgrade_major_versions_enabled:
  summary: Lets AWS upgrade the engine in the maintenance window, which restarts the cluster.
  edits: [{ set: { path: allow_version_upgrade, value: true } }]
redshift_cluster_encryption_logging_enabled:
  summary: Encrypts the cluster, and sends its connection and user logs to CloudWatch Logs. A live cluster can be read-only while AWS encrypts its data.
  cost: *logs_cost
  edits: [{ set: { path: encrypted, value: true } }, *redshift_logging]
redshift_cluster_kms_enabled:
  summary: Encrypts the cluster with your key. A live cluster can be read-only while AWS encrypts its data.
  cost: *kms_cost
  key: whoever applies
  edits:
    - set: { path: encrypted, value: true }
    - set: { path: kms_key_id, value: '{{ params.kms_key_arn }}' }
s3_bucket_cross_region_replication_enabled:
  summary: Copies new objects to a replica bucket, in place of any replication that other code has set up. A bucket without versioning, or with rules of its own, is only checked.
  cost: S3 charges for the copies, and for sending them to another region.
  params:
    replica_bucket: { type: string, description: 'The name of a versioned bucket in another region. Objects keep their keys, so buckets that share keys need a replica each.' }
    replication_role_arn: { type: string, description: The ARN of a role that lets S3 read the bucket and write to the replica. }
  edits:
    - add_block:
        hcl: |
          resource "aws_s3_bucket_replication_configuration" "this" {
            bucket = {{ block.instance }}.id
            role   = {{ params.replication_role_arn }}

            rule {
              id     = "replicate-all"
              status = "Enabled"

              destination {
                bucket = format("arn:%s:s3:::%s", split(":", {{ block.instance }}.arn)[1], {{ params.replica_bucket }})
              }
            }
          }
      where:
        all:
          - { not: { some: replication_configuration } }
          - any:
              - { path: versioning.enabled, is: true }
              - { companion: aws_s3_bucket_versioning, via: bucket, has: { path: versioning_configuration.status, is: Enabled } }
s3_bucket_default_encryption_enabled:
  summary: Encrypts new objects with S3's own keys. A bucket has one such setting, so if other code gives it a KMS key, declare that with `elsewhere`.
  edits:
    - add_block:
        hcl: |
          resource "aws_s3_bucket_server_side_encryption_configuration" "this" {
            bucket = {{ block.instance }}.id

            rule {
              apply_server_side_encryption_by_default {
                sse_algorithm = "AES256"
              }
            }
          }
      where: &no_inline_sse { not: { some: server_side_encryption_configuration } }
    - match: { resource: aws_s3_bucket_server_side_encryption_configuration }
      set: { path: rule.apply_server_side_encryption_by_default.sse_algorithm, value: '"AES256"' }
s3_bucket_default_encryption_enabled_kms:
  summary: Encrypts new objects with your key. Anonymous readers cannot read those, and S3 and load balancers cannot deliver access logs to such a bucket, so give the key only for modules whose buckets are neither.
  cost: *kms_cost
  key: the bucket's readers and writers
  edits:
    - add_block:
        hcl: |
          resource "aws_s3_bucket_server_side_encryption_configuration" "this" {
            bucket = {{ block.instance }}.id

            rule {
              apply_server_side_encryption_by_default {
                sse_algorithm     = "aws:kms"
                kms_master_key_id = {{ params.kms_key_arn }}
              }
            }
          }
      where: *no_inline_sse
    - match: { resource: aws_s3_bucket_server_side_encryption_configuration }
      set_block:
        path: rule.apply_server_side_encryption_by_default
        values: &sse_kms { sse_algorithm: '"aws:kms"', kms_master_key_id: '{{ params.kms_key_arn }}' }
    - set_block: { path: server_side_encryption_configuration.rule.apply_server_side_encryption_by_default, values: *sse_kms }
      where: { some: server_side_encryption_configuration }
s3_bucket_enforces_ssl:
  summary: Adds a statement that denies plain HTTP to the bucket's policy, or gives the bucket a policy of that one statement.
  params:
    clients_use_https:
      type: bool
      description: Set it to true once you know that no client uses plain HTTP, as those of a website endpoint do, and that no code outside the module writes the bucket's policy, which this would overwrite.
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
      where: { all: [{ path: policy, set: false }, { not: { some: website } }] }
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
s3_bucket_lifecycle_policy_enabled:
  summary: Adds a rule that moves old versions of objects to Intelligent-Tiering. It deletes nothing, and they stay readable at once.
  cost: S3 charges for each move, and a small fee for each object in that class.
  params: &tiering
    tiering_days:
      type: number
      description: The days after which an old version moves. A bucket has one set of rules, so give this only where no code outside the module writes them.
  edits:
    - &lifecycle_add
      add_block:
        hcl: |
          resource "aws_s3_bucket_lifecycle_configuration" "this" {
            bucket = {{ block.instance }}.id

            rule {
              id     = "tier-old-versions"
              status = "Enabled"

              filter {}

              noncurrent_version_transition {
                noncurrent_days = {{ params.tiering_days }}
                storage_class   = "INTELLIGENT_TIERING"
              }
            }
          }
      where: { not: { some: lifecycle_rule } }
    - &lifecycle_mend
      match: { resource: aws_s3_bucket_lifecycle_configuration }
      set_block:
        path: rule
        key: { id: tier-old-versions }
        values:
          status: '"Enabled"'
          filter.prefix: '""'
          noncurrent_version_transition.noncurrent_days: '{{ params.tiering_days }}'
          noncurrent_version_transition.storage_class: '"INTELLIGENT_TIERING"'
    - &lifecycle_inline
      set_block:
        path: lifecycle_rule
        key: { id: tier-old-versions }
        values:
          enabled: true
          noncurrent_version_transition.days: '{{ params.tiering_days }}'
          noncurrent_version_transition.storage_class: '"INTELLIGENT_TIERING"'
      where: { some: lifecycle_rule }
  fail:
    - { aws_s3_bucket_lifecycle_configuration: { bucket: $self.id, rule: { id: expire, status: Disabled, filter: {}, expiration: { days: 30 } } } }
    - { lifecycle_rule: { id: expire, enabled: false, expiration: { days: 30 } } }
s3_bucket_logging_enabled:
  summary: Sends access logs to a bucket, under this bucket's name, in place of any logging that other code has set up.
  cost: *s3_logs_cost
  params: { log_bucket: { type: string, description: The name of a bucket in the same region and account whose policy lets `logging.s3.amazonaws.com` write to it. } }
  edits:
    - add_block:
        hcl: |
          resource "aws_s3_bucket_logging" "this" {
            bucket        = {{ block.instance }}.id
            target_bucket = {{ params.log_bucket }}
            target_prefix = format("%s/", {{ block.instance }}.id)
          }
      where: { not: { some: logging } }
s3_bucket_object_lock_enabled:
  summary: Lets a new bucket lock objects, and locks none. The bucket is then versioned for good, and cannot receive S3's access logs. One whose versioning is switched off is only checked.
  cost: S3 charges for each version that it keeps.
  edits:
    - set: { path: object_lock_enabled, value: true }
      where:
        not:
          any:
            - { some: object_lock_configuration }
            - { some: versioning, has: { path: enabled, is: false } }
            - { companion: aws_s3_bucket_versioning, via: bucket, has: { not: { path: versioning_configuration.status, is: Enabled } } }
  left: [{ aws_s3_bucket_versioning: { bucket: $self.id, versioning_configuration: { status: Suspended } } }]
s3_bucket_versioning_enabled:
  summary: Switches versioning on. Later it can be suspended, but not removed.
  cost: S3 charges for each version that it keeps.
  edits:
    - &versioning_add
      add_block:
        hcl: |
          resource "aws_s3_bucket_versioning" "this" {
            bucket = {{ block.instance }}.id

            versioning_configuration {
              status = "Enabled"
            }
          }
      where: { not: { some: versioning } }
    - &versioning_mend
      match: { resource: aws_s3_bucket_versioning }
      set: { path: versioning_configuration.status, value: '"Enabled"' }
    - &versioning_inline
      set: { path: versioning.enabled, value: true }
      where: { some: versioning }
  fail: [{ versioning: { enabled: false } }]
s3_bucket_versioning_and_lifecycle_policy_enabled:
  summary: Switches versioning on, and adds a rule that moves old versions to Intelligent-Tiering. It deletes nothing.
  cost: S3 charges for each version that it keeps, and for each move.
  params: *tiering
  edits: [*versioning_add, *versioning_mend, *versioning_inline, *lifecycle_add, *lifecycle_mend, *lifecycle_inline]
sagemaker_notebook_instance_encryption_at_rest_enabled:
  summary: Encrypts a new notebook's volume with your key.
  cost: *kms_cost
  key: the notebook's role and whoever applies
  edits: *kms_key_id
secretsmanager_secret_encrypted_with_kms_cmk:
  summary: Encrypts the secret with your key.
  cost: *kms_cost
  key: the secret's readers and writers
  edits: *kms_key_id
sns_topic_encrypted_at_rest:
  summary: Encrypts new messages with your key.
  cost: *kms_cost
  key: every publisher, AWS services too,
  edits: [{ set: { path: kms_master_key_id, value: '{{ params.kms_key_arn }}' } }]
sns_topic_notification_delivery_status_enabled:
  summary: Logs the deliveries to SQS queues that fail.
  cost: *logs_cost
  params: { log_role_arn: { type: string, description: The ARN of a role that lets SNS write to CloudWatch Logs. } }
  edits: [{ set: { path: sqs_failure_feedback_role_arn, value: '{{ params.log_role_arn }}' } }]
sqs_queue_encrypted_at_rest:
  summary: Encrypts new messages with SQS's own keys. SQS then takes only signed requests over HTTPS, as the AWS SDKs send them.
  edits: [{ set: { path: sqs_managed_sse_enabled, value: true } }]
sqs_queue_encrypted_with_kms_cmk:
  summary: Encrypts new messages with your key.
  cost: *kms_cost
  key: every sender and receiver, AWS services too,
  edits:
    - set: { path: kms_master_key_id, value: '{{ params.kms_key_arn }}' }
    - set: { path: sqs_managed_sse_enabled, value: 'null', keep: false }
  fail: [{ sqs_managed_sse_enabled: true }]
vpc_flow_logs_enabled:
  summary: Adds a flow log of all traffic, which goes to a bucket.
  cost: CloudWatch charges for delivering the logs, and S3 for storing them.
  params: { log_bucket: { type: string, description: The name of a bucket whose policy lets `delivery.logs.amazonaws.com` write to it. } }
  edits:
    - add_block:
        hcl: |
          resource "aws_flow_log" "this" {
            vpc_id               = {{ block.instance }}.id
            traffic_type         = "ALL"
            log_destination_type = "s3"
            log_destination      = format("arn:%s:s3:::%s", split(":", {{ block.instance }}.arn)[1], {{ params.log_bucket }})
          }
