import { whereProblem } from '@forkless/engine';
import { providerSchemas } from '../provider-schemas/provider-schemas';

const BUCKET = ['aws_s3_bucket'];
const DATABASES = ['aws_db_instance', 'aws_rds_cluster'];
const logs = { path: 'bucket', in: ['logs'] };

const problemOf = (resource, where) =>
  whereProblem(where, { checks: [{ resource, require: 'absent' }] }, providerSchemas())?.message;

it.each([
  [BUCKET, logs],
  [
    BUCKET,
    { all: [{ path: 'bucket', matches: '^logs-[a-z]+$' }, { not: { path: 'tags.Stage', is: 'prod' } }] },
  ],
  [BUCKET, { some: 'website', has: { path: 'index_document', set: true } }],
  [BUCKET, { path: 'website', min_items: 1 }],
  [DATABASES, { path: 'identifier', is: 'scratch' }],
  [DATABASES, { path: 'engine', set: false }],
])('narrows a waiver on %j by %j', (types, where) => {
  expect(problemOf(types, where)).toBeUndefined();
});

it.each([
  [BUCKET, { path: 'bukcet', set: false }, /no argument or block 'bukcet'/],
  [BUCKET, { path: 'arn', matches: 'logs' }, /The provider computes/],
  [BUCKET, { path: 'website', set: false }, /'website' is a block/],
  [BUCKET, { path: 'tags', is: 'logs' }, /'tags' holds several values/],
  [BUCKET, { every: 'website' }, /Say with `has`/],
  [BUCKET, { any: [logs, { companion: 'aws_s3_bucket_acl', via: 'bucket' }] }, /not a companion/],
  [BUCKET, { some: 'policy', json: 'Statement', has: { path: 'Sid', is: 'Logs' } }, /or a document/],
  [BUCKET, { not: { path: 'policy', denies: 'plain_http' } }, /or a document/],
  [BUCKET, { path: 'bucket', matches: '^(a+)+$' }, /could take too long/],
  [BUCKET, { path: 'bucket', matches: '^(?!prod)' }, /pattern/],
  [BUCKET, { path: 'bucket', in: ['x'.repeat(4000)] }, /at most 4000 characters/],
  [DATABASES, { path: 'identifier', set: false }, /aws_rds_cluster is not known to have 'identifier'/],
  [DATABASES, { not: { path: 'identifier', set: true } }, /could waive every such resource/],
  [DATABASES, { path: 'identifier', is: 'a', default: 'a' }, /could waive every such resource/],
  [['aws_security_group'], { path: 'ingress.form_port', set: false }, /not known to have/],
])('refuses, on %j, the condition %#', (types, where, message) => {
  expect(problemOf(types, where)).toMatch(message);
});
