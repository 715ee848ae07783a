import type { Mirror } from '@forkless/engine';

type Without = NonNullable<Mirror['without']>;

const PROTOCOLS: Readonly<Record<string, string>> = { all: '-1', 6: 'tcp', 17: 'udp' };

/** What a rule opens. AWS keeps no ports for a rule on all protocols. */
function portsOf({ protocol, ip_protocol, from_port, to_port }: Parameters<Without>[0]): string {
  const given = String(protocol ?? ip_protocol).toLowerCase();
  const name = PROTOCOLS[given] ?? given;
  return name === '-1' ? name : `${name} ${String(from_port)} ${String(to_port)}`;
}

/** A group lists the rules for the same ports as one, with all their sources. */
const withoutSources =
  (direction: string): Without =>
  (item, rule) => {
    if ((rule.type ?? direction) !== direction || portsOf(item) !== portsOf(rule)) return item;
    const ranges = [rule.cidr_blocks, rule.ipv6_cidr_blocks, rule.cidr_ipv4, rule.cidr_ipv6].flat();
    const others = (list: unknown) => [list ?? []].flat().filter((range) => !ranges.includes(range));
    return {
      ...item,
      cidr_blocks: others(item.cidr_blocks),
      ipv6_cidr_blocks: others(item.ipv6_cidr_blocks),
    };
  };

const GROUP_RULES: Mirror[] = ['ingress', 'egress'].flatMap((attribute) =>
  ['aws_security_group_rule', `aws_vpc_security_group_${attribute}_rule`].map((companion) => ({
    attribute,
    companion,
    via: 'security_group_id',
    without: withoutSources(attribute),
  })),
);

const ACL_RULES: Mirror[] = ['ingress', 'egress'].map((attribute) => ({
  attribute,
  companion: 'aws_network_acl_rule',
  via: 'network_acl_id',
  without: (item, rule) =>
    item.rule_no === rule.rule_number && (rule.egress === true) === (attribute === 'egress')
      ? undefined
      : item,
}));

const BUCKET_PARTS = {
  acl: 'acl',
  cors_rule: 'cors_configuration',
  grant: 'acl',
  lifecycle_rule: 'lifecycle_configuration',
  logging: 'logging',
  policy: 'policy',
  replication_configuration: 'replication_configuration',
  server_side_encryption_configuration: 'server_side_encryption_configuration',
  versioning: 'versioning',
  website: 'website_configuration',
};

const policy = (companion: string, via: string): Mirror => ({ attribute: 'policy', companion, via });

export const MIRRORS: ReadonlyMap<string, readonly Mirror[]> = new Map(
  Object.entries<readonly Mirror[]>({
    aws_s3_bucket: Object.entries(BUCKET_PARTS).map(([attribute, part]) => ({
      attribute,
      companion: `aws_s3_bucket_${part}`,
      via: 'bucket',
    })),
    aws_security_group: GROUP_RULES,
    aws_network_acl: ACL_RULES,
    aws_iam_role: [
      {
        attribute: 'inline_policy',
        companion: 'aws_iam_role_policy',
        via: 'role',
        without: (item, { name }) => (item.name === name ? undefined : item),
      },
    ],
    aws_kms_key: [policy('aws_kms_key_policy', 'key_id')],
    aws_sns_topic: [policy('aws_sns_topic_policy', 'arn')],
    aws_sqs_queue: [policy('aws_sqs_queue_policy', 'queue_url')],
    aws_redshift_cluster: [
      { attribute: 'logging', companion: 'aws_redshift_logging', via: 'cluster_identifier' },
    ],
    aws_secretsmanager_secret: [
      policy('aws_secretsmanager_secret_policy', 'secret_arn'),
      { attribute: 'rotation_lambda_arn', companion: 'aws_secretsmanager_secret_rotation', via: 'secret_id' },
    ],
  }),
);
