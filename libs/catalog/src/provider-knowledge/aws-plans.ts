import type { PlanKnowledge } from '@forkless/engine';
import { MIRRORS } from './aws-mirrors';

const FILLED_KEYS = /^aws_(efs_file_system|ebs_volume|db_instance|(redshift|rds|docdb)_cluster)$/;

const NAMES_IN = new Map([
  ['aws_s3_bucket', /^arn:[^:]+:s3:::([^/]+)$/],
  ['aws_dynamodb_table', /^table\/([^/]+)/],
]);

const FRESH =
  /^(aws_\w+\.(arn|id|name)|aws_s3_bucket\.bucket|aws_kms_key\.key_id|random_(id|pet|string|uuid)\.\w+)$/;

const WORDS =
  /^(aws_partition\.(partition|dns_suffix)|aws_region\.region|aws_caller_identity\.account_id|aws_service_principal\.name|random_(id|pet|uuid)\.(id|hex|dec|result))$/;

const SHAPES: readonly (readonly [RegExp, string])[] = [
  [/^aws_kms_(replica_|external_)?key\.arn$/, 'arn:*:kms:*:*:key/*'],
  [/^aws_kms_(replica_|external_)?key\.(id|key_id)$/, '*-*'],
  [/^aws_acm_certificate\.(arn|id)$/, 'arn:*:acm:*:*:certificate/*'],
  [/^aws_\w+\.(iam_)?arn$/, 'arn:**'],
];

export const awsPlans: PlanKnowledge = {
  latestVersion: 'latest_version',
  documents: {
    texts: ['json', 'minified_json'],
    id: { field: 'Sid', path: 'sid' },
    overrides: ['override_policy_documents', 'override_json'],
  },
  mirrorsOf: (type) => MIRRORS.get(type) ?? [],
  filledKeyOf: (type) =>
    FILLED_KEYS.test(type) ? { attribute: 'kms_key_id', maker: 'aws_kms_key' } : undefined,
  scopesOf: (type) =>
    type === 'aws_s3_bucket' ? [] : type === 'aws_api_gateway_stage' ? ['region', 'rest_api_id'] : ['region'],
  nameIn: (type, text) => NAMES_IN.get(type)?.exec(text)?.[1],
  isFresh: (type, attribute) => FRESH.test(`${type}.${attribute}`),
  isWord: (type, attribute) => WORDS.test(`${type}.${attribute}`),
  shapeOf(type, attribute, { name }) {
    const address = `${type}.${attribute}`;
    if (address === 'aws_kms_alias.arn' && typeof name === 'string') return `arn:*:kms:*:*:${name}`;
    return SHAPES.find(([addresses]) => addresses.test(address))?.[1];
  },
};
