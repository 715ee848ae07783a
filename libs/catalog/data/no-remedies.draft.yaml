api_gatewayv2_route_authorization_type_configured: Requiring authorization would turn away the route's present callers.
apigateway_stage_use_waf_web_acl elb_application_lb_waf_enabled cloudfront_distribution_waf_enabled: A web ACL blocks requests, and only the service's owner knows which must pass.
autoscaling_group_multiple_az_configured elb_application_gateway_network_lb_multiple_az_configured lambda_function_multiple_az_configured: Only the network's owner knows which subnet in another zone has the right routes.
autoscaling_group_no_suspended_process: Resuming a process can terminate running instances.
autoscaling_group_uses_ec2_launch_template: The launch configuration has to be rewritten as a template, which is more than an added setting.
autoscaling_group_with_lb_use_health_check: The group would terminate each instance that fails the load balancer's check.
autoscaling_launch_config_hop_limit: A lower hop limit cuts containers off from the instance's credentials.
autoscaling_launch_config_public_ip_disabled ec2_instance_not_publicly_accessible ec2_launch_template_not_publicly_accessible ecs_service_not_publicly_accessible vpc_subnet_auto_assign_public_ip_disabled: Without a public address, traffic from and to the internet can stop.
autoscaling_launch_config_requires_imdsv2 ec2_instance_uses_imdsv2 ec2_launch_template_default_version_uses_imdsv2: Software that still uses IMDSv1 would lose its credentials.
cloudfront_distribution_configured_with_origin_failover: Failover needs a second origin with the same content.
cloudfront_distribution_custom_origins_encryption_in_transit_enabled: An origin that does not serve HTTPS would become unreachable.
cloudfront_distribution_encryption_in_transit_enabled elb_application_lb_redirect_http_request_to_https: Clients that use plain HTTP and follow no redirect would be cut off.
cloudfront_distribution_no_deprecated_ssl_protocol: An origin that speaks only SSLv3 would become unreachable.
cloudfront_distribution_sni_enabled: Clients that send no server name would be cut off.
cloudfront_distribution_use_custom_ssl_certificate elb_application_network_lb_use_ssl_certificate elb_classic_lb_use_ssl_certificate: The certificate must match the names that clients use, or their connections fail.
cloudfront_distribution_uses_recommended_tls_security_policy elb_application_network_lb_https_tls_listener_recommended_security_policy: Clients with an older TLS version or cipher would be cut off.
dms_replication_instance_not_publicly_accessible: The instance may reach its source or target through its public address.
dynamodb_table_auto_scaling_enabled: Scaling can lower the table's capacity and throttle it, and only its owner knows the right bounds.
ebs_attached_volume_delete_on_termination_enabled: The volume's data would be deleted with the instance.
ec2_instance_no_amazon_key_pair: Those who sign in with the key would be locked out.
ec2_launch_template_ebs_volume_encrypted: A new version of the template replaces the instances and nodes that follow it, and one that cannot use the key does not start.
ec2_transit_gateway_auto_cross_account_attachment_disabled: Other accounts' new attachments would carry no traffic until someone accepts them.
ecr_repository_lifecycle_policy_configured: A lifecycle policy deletes images.
ecr_repository_prohibit_public_access kms_cmk_policy_prohibit_public_access s3_bucket_policy_restrict_public_access sns_topic_policy_prohibit_public_access sqs_queue_policy_prohibit_public_access lambda_function_restrict_public_access: Narrowing the grant takes access away, and only its owner knows who needs it.
ecr_repository_tag_immutability_enabled: A pipeline that pushes a tag again, such as `latest`, would fail.
ecs_service_fargate_using_latest_platform_version: A newer platform replaces the running tasks, and can need network paths that they lack.
ecs_task_definition_container_environment_no_secret: The container would lose the credentials that it uses.
ecs_task_definition_container_non_privileged ecs_task_definition_no_host_pid_mode ecs_task_definition_no_root_user ecs_task_definition_user_for_host_mode_check: A container that needs these rights would stop working.
ecs_task_definition_container_readonly_root_filesystem: A container that writes to its file system would stop working.
ecs_task_definition_logging_enabled: A task whose role or network cannot reach the log service does not start.
efs_access_point_enforce_root_directory efs_access_point_enforce_user_identity: Clients would lose access to files that they use now.
efs_file_system_enforces_ssl: Clients that mount without TLS would be cut off.
eks_cluster_endpoint_restrict_public_access: People and pipelines outside the VPC would lose the cluster's API.
elasticache_cluster_no_default_subnet_group es_domain_in_vpc opensearch_domain_in_vpc: Moving to other subnets cuts off the clients that cannot reach them.
elasticache_replication_group_encryption_in_transit_enabled elb_classic_lb_use_tls_https_listeners msk_cluster_encryption_in_transit_with_tls_enabled opensearch_domain_https_required rds_db_proxy_tls_encryption_enabled: Clients that connect without TLS would be cut off.
elasticache_replication_group_redis_auth_enabled msk_cluster_unauthenticated_access_disabled opensearch_domain_fine_grained_access_enabled: Clients that have no credentials would be cut off.
elb_application_lb_desync_mitigation_mode: A stricter mode blocks requests that pass now.
iam_all_policy_no_service_wild_card iam_policy_custom_no_blocked_kms_actions iam_policy_inline_no_blocked_kms_actions iam_policy_no_star_star: Narrowing the policy takes permissions away, and only its owner knows which are needed.
iam_user_no_inline_attached_policies: Removing the policy takes the user's permissions away.
lambda_function_concurrent_execution_limit_configured: Lambda throttles the calls above the limit, and only the function's owner knows its peak.
lambda_function_in_vpc: In a VPC the function loses its route to the internet and to AWS services, unless the subnets provide one.
msk_cluster_not_publicly_accessible rds_db_instance_prohibit_public_access redshift_cluster_prohibit_public_access: Clients outside the VPC would be cut off.
opensearch_domain_data_node_fault_tolerance: The number of nodes, zones and subnets must fit together, and only the domain's owner can choose them.
rds_db_cluster_aurora_backtracking_enabled: AWS refuses backtracking on a live cluster, and on new ones in some regions and versions.
rds_db_cluster_no_default_admin_name rds_db_instance_no_default_admin_name redshift_cluster_no_default_admin_name: Clients sign in with the present name.
rds_db_instance_and_cluster_no_default_port: Clients and security groups use the present port.
redshift_cluster_enhanced_vpc_routing_enabled: Loading and unloading data stops unless the VPC has a route to S3.
redshift_cluster_multiple_az_enabled: AWS refuses it unless the node type, the cluster's size and its subnets all allow it, and the module does not show the subnets' zones.
redshift_cluster_no_default_database_name: Clients connect to the database by its present name.
s3_access_point_restrict_public_access s3_bucket_restrict_public_read_access s3_bucket_restrict_public_write_access s3_public_access_block_account s3_public_access_block_bucket s3_public_access_block_bucket_account: Those who rely on public access would be cut off.
s3_bucket_mfa_delete_enabled: Only the account's root user can switch it on, with a fresh MFA code.
sagemaker_notebook_instance_direct_internet_access_disabled: The notebook would lose the internet, unless its subnet provides a route.
secretsmanager_secret_automatic_rotation_enabled: Rotation changes the secret, which locks out the clients that hold the old value.
ssm_parameter_encryption_enabled: Readers that do not ask for decryption would get ciphertext in place of the value.
vpc_default_security_group_restricts_all_traffic: Whatever uses the default security group would lose all its traffic.
vpc_network_acl_remote_administration vpc_security_group_allows_ingress_authorized_ports vpc_security_group_remote_administration_ipv4 vpc_security_group_remote_administration_ipv6 vpc_security_group_restrict_ingress_cifs_port_all vpc_security_group_restrict_ingress_common_ports_all vpc_security_group_restrict_ingress_ssh_all vpc_security_group_restrict_ingress_tcp_udp_all vpc_security_group_restricted_common_ports: Narrowing the rule cuts off traffic, and only its owner knows the rightful sources.
