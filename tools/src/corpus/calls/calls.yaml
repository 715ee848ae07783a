# For each module: a careless call, then every control that it must fail, with the inputs that answer it.
# An answer is given only once a message of that control names its input.
# The input that a message names first must be in the answer, or among `other_cures`: inputs that would cure another call.

cloudposse/s3-bucket/aws:
  careless:
    name: documents
    namespace: shop
    versioning_enabled: false
    block_public_policy: false
    user_enabled: true
  answers:
    s3_bucket_cross_region_replication_enabled:
      s3_replication_enabled: true
      s3_replication_rules: [{ id: all, status: Enabled, destination: { bucket: 'arn:aws:s3:::replica' } }]
    s3_bucket_default_encryption_enabled_kms: { sse_algorithm: 'aws:kms' }
    s3_bucket_enforces_ssl: { allow_ssl_requests_only: true }
    s3_bucket_lifecycle_policy_enabled: &expiry
      lifecycle_configuration_rules: [{ id: old, enabled: true, expiration: { days: 365 } }]
    s3_bucket_logging_enabled: { logging: [{ bucket_name: logs, prefix: documents/ }] }
    s3_bucket_object_lock_enabled: { object_lock_configuration: { mode: GOVERNANCE, days: 30, years: null } }
    s3_bucket_versioning_and_lifecycle_policy_enabled: *expiry
    s3_bucket_versioning_enabled: { versioning_enabled: true }
    s3_public_access_block_bucket: { block_public_policy: true }
    s3_public_access_block_bucket_account: { block_public_policy: true }
    iam_user_no_inline_attached_policies: waiver
  other_cures:
    s3_bucket_lifecycle_policy_enabled: [lifecycle_rules]
    s3_bucket_versioning_and_lifecycle_policy_enabled: [lifecycle_rules, versioning_enabled]
    s3_public_access_block_bucket: [block_public_acls]
    s3_public_access_block_bucket_account: [block_public_acls]

terraform-aws-modules/ec2-instance/aws:
  careless:
    name: shop
    subnet_id: subnet-1
    key_name: laptop
    associate_public_ip_address: true
    create_eip: true
    metadata_options: { http_tokens: optional }
    security_group_ingress_rules: { ssh: { from_port: 22, to_port: 22, cidr_ipv4: 0.0.0.0/0 } }
    ebs_volumes: { data: { size: 10 } }
  answers:
    ebs_attached_volume_encryption_enabled:
      { root_block_device.encrypted: true, ebs_volumes.data.encrypted: true }
    ebs_volume_encryption_at_rest_enabled: { ebs_volumes.data.encrypted: true }
    ec2_instance_detailed_monitoring_enabled: { monitoring: true }
    ec2_instance_ebs_optimized: { ebs_optimized: true }
    ec2_instance_iam_profile_attached: { iam_instance_profile: shop }
    ec2_instance_no_amazon_key_pair: { key_name: null }
    ec2_instance_not_publicly_accessible: { associate_public_ip_address: false, create_eip: false }
    ec2_instance_uses_imdsv2: { metadata_options.http_tokens: required }
    ec2_instance_using_iam_instance_role: { iam_instance_profile: shop }
    vpc_security_group_allows_ingress_authorized_ports: &office
      security_group_ingress_rules.ssh.cidr_ipv4: 10.0.0.0/8
    vpc_security_group_remote_administration_ipv4: *office
    vpc_security_group_restrict_ingress_common_ports_all: *office
    vpc_security_group_restrict_ingress_ssh_all: *office
    vpc_security_group_restricted_common_ports: *office

terraform-aws-modules/eks/aws:
  careless:
    name: shop
    kubernetes_version: '1.33'
    vpc_id: vpc-1
    subnet_ids: [subnet-1, subnet-2]
    endpoint_public_access: true
    enabled_log_types: [api]
    enable_kms_key_rotation: false
    node_security_group_additional_rules:
      ssh: { protocol: tcp, from_port: 22, to_port: 22, type: ingress, cidr_blocks: [0.0.0.0/0] }
    eks_managed_node_groups:
      web:
        metadata_options: { http_tokens: optional }
        block_device_mappings: { root: { device_name: /dev/xvda, ebs: { volume_size: 50 } } }
    self_managed_node_groups:
      batch: { subnet_ids: [subnet-1] }
  answers:
    autoscaling_group_multiple_az_configured:
      { self_managed_node_groups.batch.subnet_ids: [subnet-1, subnet-2] }
    cloudwatch_log_group_retention_period_365: { cloudwatch_log_group_retention_in_days: 365 }
    ec2_launch_template_default_version_uses_imdsv2:
      eks_managed_node_groups.web.metadata_options.http_tokens: required
    ec2_launch_template_ebs_volume_encrypted:
      eks_managed_node_groups.web.block_device_mappings.root.ebs.encrypted: true
    eks_cluster_control_plane_audit_logging_enabled: { enabled_log_types: [api, audit] }
    eks_cluster_endpoint_restrict_public_access: { endpoint_public_access: false }
    kms_cmk_rotation_enabled: { enable_kms_key_rotation: true }
    log_group_encryption_at_rest_enabled: { cloudwatch_log_group_kms_key_id: $ref:aws_kms_key.new.arn }
    vpc_security_group_allows_ingress_authorized_ports: &private
      node_security_group_additional_rules.ssh.cidr_blocks: [10.0.0.0/8]
    vpc_security_group_remote_administration_ipv4: *private
    vpc_security_group_restrict_ingress_common_ports_all: *private
    vpc_security_group_restrict_ingress_ssh_all: *private
    vpc_security_group_restricted_common_ports: *private

terraform-aws-modules/rds/aws:
  careless:
    identifier: shop
    engine: postgres
    family: postgres17
    instance_class: db.t4g.small
    allocated_storage: 20
    username: postgres
    publicly_accessible: true
    storage_encrypted: false
    create_cloudwatch_log_group: true
  answers:
    cloudwatch_log_group_retention_period_365: { cloudwatch_log_group_retention_in_days: 365 }
    log_group_encryption_at_rest_enabled: { cloudwatch_log_group_kms_key_id: $ref:aws_kms_key.new.arn }
    rds_db_instance_and_cluster_enhanced_monitoring_enabled:
      { monitoring_interval: 60, monitoring_role_arn: 'arn:aws:iam::111122223333:role/monitoring' }
    rds_db_instance_and_cluster_no_default_port: { port: 6432 }
    rds_db_instance_backup_enabled: { backup_retention_period: 7 }
    rds_db_instance_deletion_protection_enabled: { deletion_protection: true }
    rds_db_instance_encryption_at_rest_enabled: { storage_encrypted: true }
    rds_db_instance_iam_authentication_enabled: { iam_database_authentication_enabled: true }
    rds_db_instance_logging_enabled: { enabled_cloudwatch_logs_exports: [postgresql] }
    rds_db_instance_multiple_az_enabled: { multi_az: true }
    rds_db_instance_no_default_admin_name: { username: shop_owner }
    rds_db_instance_postgres_logging_enabled: { enabled_cloudwatch_logs_exports: [postgresql] }
    rds_db_instance_prohibit_public_access: { publicly_accessible: false }

terraform-aws-modules/s3-bucket/aws:
  careless:
    bucket: shop-documents
    acl: public-read
    block_public_acls: false
    attach_policy: true
    policy:
      $json:
        Version: '2012-10-17'
        Statement: [{ Effect: Allow, Principal: '*', Action: 's3:GetObject', Resource: _S3_BUCKET_ARN_/* }]
  answers:
    s3_bucket_cross_region_replication_enabled:
      replication_configuration:
        role: arn:aws:iam::111122223333:role/replication
        rule: { id: all, status: Enabled, destination: { bucket: 'arn:aws:s3:::replica' } }
    s3_bucket_default_encryption_enabled: &kms
      server_side_encryption_configuration.rule.apply_server_side_encryption_by_default:
        { sse_algorithm: 'aws:kms', kms_master_key_id: $ref:aws_kms_key.new.arn }
    s3_bucket_default_encryption_enabled_kms: *kms
    s3_bucket_enforces_ssl: { attach_deny_insecure_transport_policy: true }
    s3_bucket_lifecycle_policy_enabled: &lifecycle
      lifecycle_rule: [{ id: old, enabled: true, filter: {}, expiration: { days: 365 } }]
    s3_bucket_logging_enabled: { logging: { target_bucket: logs, target_prefix: documents/ } }
    s3_bucket_object_lock_enabled: { object_lock_enabled: true }
    s3_bucket_policy_restrict_public_access:
      policy:
        $json:
          Version: '2012-10-17'
          Statement:
            [
              {
                Effect: Allow,
                Principal: { AWS: '111122223333' },
                Action: 's3:GetObject',
                Resource: _S3_BUCKET_ARN_/*,
              },
            ]
    s3_bucket_restrict_public_read_access: { acl: private }
    s3_bucket_versioning_and_lifecycle_policy_enabled: *lifecycle
    s3_bucket_versioning_enabled: { versioning.enabled: true }
    s3_public_access_block_bucket: { block_public_acls: true }
    s3_public_access_block_bucket_account: { block_public_acls: true }
  other_cures:
    s3_bucket_versioning_and_lifecycle_policy_enabled: [versioning]
    s3_bucket_versioning_enabled: [versioning.status]
