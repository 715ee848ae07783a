import { UNKNOWN } from './plan-json';
import { all, beside, givenTo, has, not, type PlanTest, unknown, written } from './plan-tests';
import type { Verdicts } from './verdicts';

interface Explanation {
  readonly control: string;
  /** What `check` says. Trivy says the other. */
  readonly ours: 'pass' | 'fail';
  readonly kind: 'lost link' | 'lost value' | 'lost block' | 'unjudged' | 'other rule';
  readonly reason: string;
  /** Shows in the plan itself that `check` is right, so that a new fault does not pass for this reason. */
  readonly when: PlanTest;
}

const lostLink = (control: string, when: PlanTest): Explanation => ({
  control,
  ours: 'pass',
  kind: 'lost link',
  reason:
    'The companion names the resource by an id that is unknown until apply, and trivy does not link them.',
  when,
});

/** Only for an argument that the provider never computes: if it is unknown, the code has set it. */
const lostValue = (control: string, path: string): Explanation => ({
  control,
  ours: 'pass',
  kind: 'lost value',
  reason: 'The argument is set to a value that is unknown until apply, and trivy takes it for unset.',
  when: unknown(path),
});

const lostBlock = (control: string, when: PlanTest): Explanation => ({
  control,
  ours: 'pass',
  kind: 'lost block',
  reason: 'The setting is in a block within a block, which trivy cannot read from a plan.',
  when,
});

const ENCRYPTION = 'aws_s3_bucket_server_side_encryption_configuration';
const ALGORITHM = 'rule.0.apply_server_side_encryption_by_default.0.sse_algorithm';
const BLOCKED = {
  block_public_acls: true,
  block_public_policy: true,
  ignore_public_acls: true,
  restrict_public_buckets: true,
};

/** Model-labelled, from the plans, the examples' code and trivy's source. The first that holds counts. */
const EXPLANATIONS: readonly Explanation[] = [
  lostLink('s3_bucket_default_encryption_enabled', beside(ENCRYPTION, { bucket: UNKNOWN, [ALGORITHM]: /./ })),
  lostLink('s3_bucket_default_encryption_enabled', beside(ENCRYPTION, { bucket: UNKNOWN, rule: UNKNOWN })),
  lostLink('s3_bucket_logging_enabled', beside('aws_s3_bucket_logging', { bucket: UNKNOWN })),
  lostLink(
    's3_bucket_logging_enabled',
    beside('aws_s3_bucket_acl', { bucket: UNKNOWN, acl: 'log-delivery-write' }),
  ),
  lostLink(
    's3_bucket_versioning_enabled',
    beside('aws_s3_bucket_versioning', { bucket: UNKNOWN, 'versioning_configuration.0.status': 'Enabled' }),
  ),
  lostLink(
    's3_public_access_block_bucket',
    beside('aws_s3_bucket_public_access_block', { bucket: UNKNOWN, ...BLOCKED }),
  ),
  lostLink('vpc_flow_logs_enabled', givenTo('aws_flow_log', { vpc_id: UNKNOWN })),
  lostValue('cloudfront_distribution_logging_enabled', 'logging_config.0.bucket'),
  lostValue('cloudtrail_trail_integrated_with_logs', 'cloud_watch_logs_group_arn'),
  lostValue('cloudtrail_trail_logs_encrypted_with_kms_cmk', 'kms_key_id'),
  {
    ...lostValue('dynamodb_table_encrypted_with_kms', 'server_side_encryption.0.kms_key_arn'),
    // The provider can compute this one, so the call must show that it is given.
    when: all(
      unknown('server_side_encryption.0.kms_key_arn'),
      written(/kms_key_arn":\{"references":\["aws_kms_key\./),
    ),
  },
  lostValue('gatewayv2_stage_access_logging_enabled', 'access_log_settings.0.destination_arn'),
  lostValue('log_group_encryption_at_rest_enabled', 'kms_key_id'),
  lostValue('sns_topic_encrypted_at_rest', 'kms_master_key_id'),
  lostValue('sqs_queue_encrypted_at_rest', 'kms_master_key_id'),
  lostBlock(
    'msk_cluster_encryption_in_transit_with_tls_enabled',
    has({
      'encryption_info.0.encryption_in_transit.0.client_broker': 'TLS',
      'encryption_info.0.encryption_in_transit.0.in_cluster': true,
    }),
  ),
  lostBlock(
    's3_bucket_default_encryption_enabled',
    has({ [`server_side_encryption_configuration.0.${ALGORITHM}`]: /./ }),
  ),
  {
    control: 'cloudfront_distribution_uses_recommended_tls_security_policy',
    ours: 'pass',
    kind: 'other rule',
    reason: 'The policy is newer than the one that trivy asks for by name.',
    when: has({ 'viewer_certificate.0.minimum_protocol_version': 'TLSv1.2_2025' }),
  },
  {
    control: 'sqs_queue_encrypted_at_rest',
    ours: 'pass',
    kind: 'other rule',
    reason: 'The code does not say, and SQS then encrypts a new queue. Trivy wants it said.',
    when: all(
      has({ sqs_managed_sse_enabled: UNKNOWN, kms_master_key_id: null }),
      not(written(/sqs_managed_sse_enabled/)),
    ),
  },
  {
    control: 's3_bucket_logging_enabled',
    ours: 'pass',
    kind: 'lost link',
    reason: "Its policy admits S3's log delivery, which exempts it. Trivy does not link the policy.",
    when: beside('aws_s3_bucket_policy', {
      bucket: UNKNOWN,
      policy: /"Effect":"Allow","Principal":\{"Service":"logging\.s3\./,
    }),
  },
  {
    control: 'ecr_repository_tag_immutability_enabled',
    ours: 'pass',
    kind: 'other rule',
    reason:
      'Tags are immutable but for some patterns. The control allows that, and trivy does not know the value.',
    when: has({ image_tag_mutability: 'IMMUTABLE_WITH_EXCLUSION' }),
  },
  {
    control: 'iam_password_policy_expire_90',
    ours: 'fail',
    kind: 'other rule',
    reason: 'An age of 0 means that passwords never expire. Trivy takes it for less than 90 days.',
    when: has({ max_password_age: 0 }),
  },
  {
    control: 'elb_application_lb_redirect_http_request_to_https',
    ours: 'fail',
    kind: 'unjudged',
    reason: 'Trivy judges a listener only through its load balancer, and does not link them.',
    when: has({
      load_balancer_arn: UNKNOWN,
      protocol: 'HTTP',
      'default_action.0.type': /^(forward|fixed-response)$/,
    }),
  },
  {
    control: 'elb_application_network_lb_https_tls_listener_recommended_security_policy',
    ours: 'fail',
    kind: 'other rule',
    reason:
      'The listener names no policy, so AWS gives it that of 2016. Trivy fails only an old policy that is named.',
    when: has({ protocol: /^(HTTPS|TLS)$/, ssl_policy: UNKNOWN }),
  },
  {
    control: 'rds_db_instance_iam_authentication_enabled',
    ours: 'fail',
    kind: 'unjudged',
    reason: 'A replica takes its engine from its source. Trivy asks only where the plan gives the engine.',
    when: all(
      unknown('engine'),
      has({ replicate_source_db: /./, iam_database_authentication_enabled: false }),
    ),
  },
  {
    control: 's3_bucket_logging_enabled',
    ours: 'pass',
    kind: 'other rule',
    reason:
      'Another bucket logs to this one, which exempts it. Trivy knows a log bucket only by its ACL or policy.',
    when: givenTo('aws_s3_bucket_logging', { target_bucket: UNKNOWN }),
  },
];

export const explanationOf = (verdicts: Verdicts): Explanation | undefined =>
  EXPLANATIONS.find(
    ({ control, ours, when }) => control === verdicts.control && ours === verdicts.ours && when(verdicts),
  );
