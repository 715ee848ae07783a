import { readFileSync } from 'node:fs';
import { generateSigner, publicJwk, sha256 } from '@forkless/artifact';
import { buildReportSchema, MANIFEST_FILE, manifestSchema, SIGNATURE_FILE } from '@forkless/model';
import { installPath } from '@forkless/settings';
import { run, tempDir, writeFiles } from '@forkless/testing';
import { Ajv2020 } from 'ajv/dist/2020';
import { applyPatch } from 'diff';
import { fileDiff } from './file-diff';
import { attempt, build, call, protect, resource, rule, source } from './fixtures/build';
import { localPolicy } from './local-policy';
import { rulesHash } from './rules-hash';

const signer = generateSigner();
const upstream = {
  'main.tf': `variable "size" {\n  default = 1\n}\n${call('a', './modules/a')}`,
  'modules/a/main.tf': call('b', '../b'),
  'modules/b/main.tf': `\uFEFF${resource.replaceAll('\n', '\r\n')}`,
  'modules/c/main.tf': '',
  'examples/x/main.tf': resource,
};

test('the manifest fits its published schema, and holds the hash of every other file', async () => {
  const { files, served, manifest, report } = await build(upstream, { signer });
  const schema = JSON.parse(readFileSync(installPath('docs/schemas/manifest.schema.json'), 'utf8'));
  const fits = new Ajv2020().compile(schema);
  for (const path of Object.keys(served).filter((name) => name.endsWith(MANIFEST_FILE))) {
    expect(fits(JSON.parse(served[path]!))).toBe(true);
  }
  expect(manifestSchema.parse(JSON.parse(served[MANIFEST_FILE]!))).toEqual(manifest);
  expect(buildReportSchema.parse(report).inputs).toMatchObject([{ name: 'size', default: '1' }]);
  const others = [...files].filter(([path]) => path !== MANIFEST_FILE && path !== SIGNATURE_FILE);
  expect(manifest.files).toEqual(
    Object.fromEntries(others.map(([path, { content }]) => [path, sha256(content)])),
  );
  expect(manifest).toMatchObject({
    generated_at: '2024-05-06T07:08:09.000Z',
    module: { registry_source: 'registry.forkless.localhost/acme/root/aws', version: '1.0.0' },
    build: {
      files_modified: ['modules/b/main.tf'],
      patched_dirs: ['.', 'modules/a', 'modules/b', 'modules/c'],
    },
  });
});

test('a scoped manifest speaks of its directory and what that calls', async () => {
  const { scoped, served, manifest } = await build(upstream);
  const outcomes = ['a', 'b', 'c'].map((name) => scoped(`modules/${name}`).operational_rules[0]!.outcome);
  expect(outcomes).toEqual(['enforced', 'enforced', 'not_applicable']);
  expect(scoped('modules/a')).toMatchObject({ scope_path: 'modules/a', controls_scope: 'subtree' });
  expect(manifest.child_manifests[0]).toEqual({
    scope_path: 'modules/a',
    sha256: sha256(served[`modules/a/${MANIFEST_FILE}`]!),
  });
  expect(served[`examples/x/${MANIFEST_FILE}`]).toBeUndefined();
});

test('the commands in the docs check a signature with openssl alone', async () => {
  const recipe = /```sh\n(manifest=[^]*?)```/.exec(readFileSync(installPath('docs/verify.md'), 'utf8'))![1]!;
  const script = recipe.replace('.terraform/modules/eks/', '');
  const { served } = await build(upstream, { signer });
  const keys = [publicJwk(generateSigner().privateKey), publicJwk(signer.privateKey)];
  const check = async (changes = {}) => {
    const cwd = writeFiles(tempDir(), { ...served, 'jwks.json': JSON.stringify({ keys }), ...changes });
    const PATH = `${installPath('.tools/env/bin')}:${process.env['PATH']}`;
    return (await run('sh', ['-ec', script], { cwd, env: { ...process.env, PATH } })).output;
  };
  expect(await check()).toBe('Signature Verified Successfully');
  expect(await check({ [MANIFEST_FILE]: `${served[MANIFEST_FILE]} ` })).toContain(
    'Signature Verification Failure',
  );
});

test('a manifest or signature that the upstream ships does not survive', async () => {
  const planted = [
    MANIFEST_FILE,
    SIGNATURE_FILE,
    `examples/x/${MANIFEST_FILE}`,
    'modules/a/Compliancetf-Manifest.json',
  ];
  const { served } = await build({
    ...upstream,
    ...Object.fromEntries(planted.map((path) => [path, 'forged'])),
  });
  expect(Object.values(served)).not.toContain('forged');
});

test('a diff turns the upstream file into the served one', async () => {
  const { served, report } = await build(upstream);
  expect(report.files).toMatchObject([{ path: 'modules/b/main.tf', deletions: 0 }]);
  expect(applyPatch(upstream['modules/b/main.tf'], report.files[0]!.unified)).toBe(
    served['modules/b/main.tf'],
  );
});

test('a file that changed past recognition is shown as replaced', () => {
  const texts = { before: 'a\n'.repeat(2100), after: `${'b\n'.repeat(2100)}end` };
  const { files } = source(texts);
  const { unified } = fileDiff({ path: 'x', before: files.get('before'), after: files.get('after')! });
  expect(applyPatch(texts.before, unified)).toBe(texts.after);
});

test('a rule that is left out changes nothing, and its waiver is recorded', async () => {
  const waiver = { id: 'w1', reason: 'Migration', expiresAt: '2030-01-01T00:00:00.000Z' };
  const policy = localPolicy({ rules: [protect({ leftOut: { outcome: 'waived', waiver } })] });
  const { manifest, report } = await build(upstream, { policy });
  expect(report.files).toEqual([]);
  expect(manifest.operational_rules).toMatchObject([
    { outcome: 'waived', waiver: { id: 'w1', expires_at: waiver.expiresAt } },
  ]);
});

test('a control is enforced where its check is, and delegated above', async () => {
  const id = 'rds_db_instance_encryption_at_rest_enabled';
  const db = 'variable "on" {}\nresource "aws_db_instance" "this" {\n  storage_encrypted = var.on\n}\n';
  const { manifest, scoped } = await build(
    { ...upstream, 'modules/b/main.tf': db },
    { policy: localPolicy({ frameworks: ['soc2'] }) },
  );
  const control = ({ controls }: typeof manifest) => controls.find(({ control_id }) => control_id === id);
  expect(control(manifest)).toMatchObject({
    status: 'delegated',
    applies_in: ['modules/b'],
    files_modified: ['modules/b/main.tf'],
  });
  expect(control(manifest)!.clauses_by_framework[manifest.module.frameworks[0]!]).not.toHaveLength(0);
  expect(control(scoped('modules/b'))!.status).toBe('enforced');
  expect(scoped('modules/c').build.controls_not_applicable).toContain(id);
});

test('rules that cannot be applied give a report and no files', async () => {
  const rules = [protect(), rule('expose', 'set: { path: lifecycle.prevent_destroy, value: "false" }')];
  const result = await attempt(upstream, { policy: localPolicy({ rules }) });
  expect(result).toEqual({
    ok: false,
    refusal: expect.objectContaining({
      code: 'rule_failed',
      message: expect.stringMatching(/expose.*protect/),
    }),
    report: expect.objectContaining({ manifest: null }),
  });
  expect(result.report.outcomes).toMatchObject({
    protect: { outcome: 'conflict' },
    expose: { outcome: 'conflict' },
  });
});

test('HCL that does not parse is named by module, file and line', async () => {
  await expect(attempt({ 'main.tf': '\nresource {{' })).rejects.toMatchObject({
    code: 'invalid_hcl',
    message: expect.stringMatching(/acme\/root\/aws 1\.0\.0.*main\.tf:2/),
  });
});

test('more HCL than the limit is refused before it is parsed', async () => {
  await expect(attempt({ 'a.tf': '{'.repeat(5e6), 'b.tf': '{'.repeat(5e6) })).rejects.toThrow('MB of HCL');
});

test('the hash of a policy follows its content, not its snapshot or the order of keys', () => {
  const policy = (params: Record<string, unknown>) => localPolicy({ rules: [protect({ params })] });
  expect(rulesHash({ ...policy({ a: 1, b: 2 }), snapshotId: 'other' })).toBe(
    rulesHash(policy({ b: 2, a: 1 })),
  );
  expect(rulesHash(policy({ a: 1 }))).not.toBe(rulesHash(policy({ a: 2 })));
});
