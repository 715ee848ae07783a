import type { ProviderKnowledge } from '@forkless/engine';
import { namesOwner } from './aws-arns';
import { awsPlans } from './aws-plans';
import { allowing, DENYING_PLAIN_HTTP } from './aws-statements';

const IDENTITIES =
  /^aws_(\w+\.(arn|id|name)|kms_\w+\.(key_id|target_key_arn)|s3_bucket\.bucket(\w*_domain_name)?)$/;

export const awsKnowledge: ProviderKnowledge = {
  policies: {
    source: 'aws_iam_policy_document',
    // Version 5 of the provider dropped the last two.
    merges: ['source_policy_documents', 'override_policy_documents', 'source_json', 'override_json'],
    statement: 'statement',
    fields: {
      Effect: { path: 'effect', default: 'Allow' },
      Action: { path: 'actions' },
      NotAction: { path: 'not_actions' },
      Resource: { path: 'resources' },
      NotResource: { path: 'not_resources' },
      Principal: { path: 'principals.identifiers' },
      NotPrincipal: { path: 'not_principals.identifiers' },
      Condition: { path: 'condition.variable' },
    },
    clauses: { field: 'Condition', block: 'condition', columns: ['test', 'variable', 'values'] },
  },
  plans: awsPlans,
  meaningOf(test) {
    if ('names_owner' in test) return namesOwner(test.path);
    const has = 'allows' in test ? allowing(test.allows) : DENYING_PLAIN_HTTP;
    return { some: test.path, json: 'Statement', has };
  },
  isGeneratedId: (attribute) => /(^|_)(arn|id|url)$/.test(attribute),
  isIdentity: (type, attribute) => IDENTITIES.test(`${type}.${attribute}`),
};
