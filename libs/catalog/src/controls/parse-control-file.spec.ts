import { readFileSync } from 'node:fs';
import { installPath } from '@forkless/settings';
import { stringify } from 'yaml';
import { builtInControls, parseControlFile } from '.';

const words = {
  title: 'Ours',
  description: 'Why.',
  problem: 'it is wrong',
  fix: 'Mend it.',
  severity: 'low',
};
const textOf = (require, more = {}, resource = ['aws_s3_bucket']) =>
  stringify({ id: 'ours', ...words, checks: [{ resource, require }], ...more });
const VERSIONING = 'aws_s3_bucket_versioning';
const remedied = (edit, params = {}) =>
  textOf(
    { companion: VERSIONING, via: 'bucket' },
    { remedy: { summary: 'Mends it.', params, edits: [edit] } },
  );
const adding = (type, body = '') => ({ add_block: { hcl: `resource "${type}" "this" {\n${body}\n}` } });
const nested = (depth, wrap) => Array.from({ length: depth }).reduce(wrap, { path: 'bucket', set: true });

it('takes every built-in file under another id', () => {
  for (const [id, control] of builtInControls()) {
    const text = readFileSync(installPath(`libs/catalog/data/controls/${id}.yaml`), 'utf8');
    expect(parseControlFile(text.replace(`id: ${id}`, 'id: ours'), id)).toEqual({ ...control, id: 'ours' });
  }
});

it.each([
  ["a map's key", textOf({ path: 'tags.Owner', set: true })],
  ["a document's fields", textOf({ every: 'policy', json: 'Statement', has: { path: 'Sid', set: true } })],
  ['a provider without a schema', textOf({ path: 'any.thing', is: 1 }, {}, ['cloudflare_zone'])],
  ['a BOM and CRLF', `\uFEFF${textOf('absent').replaceAll('\n', '\r\n')}`],
])('takes %s', (_, text) => {
  expect(parseControlFile(text).id).toBe('ours');
});

it.each([
  [
    textOf({ path: 'buckett', set: true }),
    /:11:7: checks\[0]\.require\.path: aws_s3_bucket has no .*'buckett'/,
  ],
  [textOf({ path: 'bucket.name', set: true }), /aws_s3_bucket\.bucket has no argument or block 'name'/],
  [textOf({ path: 'constructor', set: true }), /has no argument or block 'constructor'/],
  [textOf({ path: 'arn', set: true }), /The provider computes aws_s3_bucket\.arn/],
  [
    textOf({ some: 'logging', has: { path: 'bucket', set: true } }),
    /has\.path: aws_s3_bucket\.logging has no/,
  ],
  [textOf({ companion: 'aws_s3_bucket_loging', via: 'bucket' }), /companion: .*no resource type/],
  [textOf({ companion: 'aws_s3_bucket_logging', via: 'name' }), /via: aws_s3_bucket_logging has no/],
  [textOf('absent', {}, ['aws_s3_buckets']), /resource\[0]: The provider has no resource type/],
  [textOf('absent', { replaces: { aws_s3_bucket: ['name'] } }), /replaces\.aws_s3_bucket\[0]: /],
  [textOf({ some: 'policy', json: 'a) || file("x"' }), /require\.json: Name a list/],
  [textOf({ not: { path: 'bucket', matches: '(a+)+$' } }), /require\.not\.matches: .*too long/],
  [
    textOf({ not: { path: 'bucket', in: 'logs' } }),
    /^[^\n]*require\.not\.in: This field must be a list[^\n]*$/,
  ],
  [
    textOf({ path: 'bucket', set: true, defualt: 1 }),
    /^[^\n]*require\.defualt: The control format has no[^\n]*$/,
  ],
  [textOf(nested(40, (not) => ({ not }))), /nested too deeply/],
  [textOf(nested(5, (has) => ({ some: 'logging', has }))), /nested too deeply/],
  [textOf({ path: 'bucket', in: Array.from({ length: 1000 }, String) }), /limit of 1000 values/],
  [`${textOf('absent')}instead: &loop [*loop]\n`, /nested too deeply/],
  [remedied({ remove: { path: 'acl' } }), /remedy\.edits\[0]\.remove: The control format has no/],
  [
    remedied({ match: { resource: 'aws_iam_role' }, set: { path: 'path', value: 1 } }),
    /aws_iam_role is neither/,
  ],
  [remedied({ set: { path: 'provisioner.command', value: '"x"' } }), /cannot write provisioner/],
  [remedied({ set: { path: 'acls', value: '"private"' } }), /has no argument or block 'acls'/],
  [remedied({ set: { path: 'acl', value: '"a"\nb = 1' } }), /remedy\.edits\[0]: /],
  [remedied({ set: { path: 'acl', value: '{{ params.acl }}' } }), /remedy\.edits\[0]: .*acl/],
  [remedied({ set: { path: 'acl', value: 1 }, where: { path: 'acl', matches: '(?=a)' } }), /where\.matches/],
  [
    remedied({ set: { path: 'logging.target_bucket', value: 1, keep: { path: 'acl', set: true } } }),
    /keep\.path/,
  ],
  [
    remedied({ set: { path: 'object_lock_enabled', value: true } }),
    /replaces a live aws_s3_bucket\. Add `replaces/,
  ],
  [remedied(adding('terraform_data')), /add_block\.hcl: A remedy adds one resource/],
  [remedied(adding(VERSIONING, 'provisioner "local-exec" {}')), /Take `provisioner` out/],
  [remedied(adding(VERSIONING), { days: { type: 'number', default: 'x' } }), /params\.days\.default/],
  [textOf('absent', { id: 'constructor' }), /id: This id is reserved/],
  [textOf('absent', { severity: undefined }), /severity: This field/],
])('names the place and the cause of fault %#', (text, expected) => {
  expect(() => parseControlFile(text)).toThrow(expected);
});
