import { chmodSync, existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gitUpstream, tempDir, writeFiles } from '@forkless/testing';
import { call, commandLine, RULE, step } from './fixtures/command-line';

const label = `title: Label every step
params:
  text: { type: string }
edits:
  - match: { resource: terraform_data }
    set: { path: input, value: '{{ params.text }}' }
`;

const project = (files = {}, env = {}) =>
  commandLine(writeFiles(tempDir(), { 'module/main.tf': step('one'), 'label.yaml': label, ...files }), env);

it('writes the module and its manifest, with modes kept and working folders left out', async () => {
  const { dir, run, read } = project({
    'module/run.sh': 'true\n',
    'module/.git/HEAD': 'x',
    'module/.terraform/modules/x/main.tf': 'broken {',
  });
  chmodSync(join(dir, 'module/run.sh'), 0o750);

  expect(
    await run('patch', 'module', '--out', 'out', '--rules', ` ${RULE.toUpperCase()},${RULE}`),
  ).toMatchObject({ code: 0 });
  expect(readdirSync(join(dir, 'out'))).toEqual(['compliancetf-manifest.json', 'main.tf', 'run.sh']);
  expect(read('out/main.tf')).not.toContain('provisioner');
  expect(read('module/main.tf')).toBe(step('one'));
  expect(statSync(join(dir, 'out/run.sh')).mode & 0o777).toBe(0o750);
  expect(JSON.parse(read('out/compliancetf-manifest.json')).operational_rules).toMatchObject([
    { rule: RULE, outcome: 'enforced' },
  ]);
});

it('applies a rule file, whose parameter stays text, and prints the diff alone', async () => {
  const { dir, run } = project();
  const { stdout } = await run(
    'patch',
    'module',
    '--diff',
    '--rule-file',
    'label.yaml',
    '--param',
    'text=a,"${b}"',
  );
  expect(stdout).toMatch(/^--- a\/main.tf\n/);
  expect(stdout).toContain('\n+  input = "a,\\"$${b}\\""\n');
  expect(readdirSync(dir)).toEqual(['label.yaml', 'module']);
});

it("adds a framework's controls", async () => {
  const { json } = project({
    'module/db.tf':
      'resource "aws_db_instance" "this" {\n  storage_encrypted = var.encrypted\n}\nvariable "encrypted" {}\n',
  });
  const { outcomes } = await json('patch', 'module', '--diff', '--framework', 'SOC2');
  expect(outcomes.rds_db_instance_encryption_at_rest_enabled.outcome).toBe('enforced');
});

it('fixes single controls with their parameters, and says what is left to do', async () => {
  const [logged, versioned] = ['s3_bucket_logging_enabled', 's3_bucket_versioning_enabled'];
  const { run, read } = project({ 'module/bucket.tf': 'resource "aws_s3_bucket" "this" {\n}\n' });
  const args = [
    'patch',
    'module',
    '--out',
    'out',
    '--control',
    `${logged},${versioned}`,
    '--mode',
    'warn',
    '--fix',
  ];
  const { stdout } = await run(...args);
  expect(stdout).toMatch(new RegExp(`${versioned} +fixed in bucket.tf:\\d+-\\d+`));
  expect(stdout).toMatch(
    new RegExp(`warns +${logged}[^]*This would fix it: --param ${logged}.log_bucket=VALUE`),
  );
  await run(...args, '--param', `${logged}.log_bucket=a"\${b}`);
  expect(read('out/bucket.tf')).toContain('"a\\"$${b}"');
});

it('vendors and patches a nested registry module', async () => {
  const upstream = gitUpstream({ 'acme/inner/null': { '1.2.0': { 'main.tf': step('inner') } } });
  const { json, read } = project(
    { 'module/inner.tf': call('inner', 'acme/inner/null', '~> 1.0') },
    { FORKLESS_UPSTREAM: upstream.url },
  );
  const { manifest } = await json('patch', 'module', '--out', 'out', '--rules', RULE);
  expect(manifest.build.vendored).toMatchObject([{ module: 'acme/inner/null', version: '1.2.0' }]);
  expect(read(`out/${manifest.build.vendored[0].path}/main.tf`)).toBe(
    'resource "terraform_data" "inner" {\n  input = "inner"\n}\n',
  );
});

it.each([
  ['an unknown rule', {}, ['--rules', 'provisioner_remove_block'], `Did you mean '${RULE}'?`],
  ['an unknown framework', {}, ['--framework', 'sock2'], "Did you mean 'soc2'?"],
  [
    'an unknown control',
    {},
    ['--control', 's3_bucket_loging_enabled'],
    "Did you mean 's3_bucket_logging_enabled'?",
  ],
  ['a missing parameter', {}, ['--rule-file', 'label.yaml'], '--param label.text='],
  [
    'a bad rule file',
    { 'label.yaml': label.replace('set:', 'sett:') },
    ['--rule-file', 'label.yaml'],
    'label.yaml:6:',
  ],
  ['HCL that does not parse', { 'module/z.tf': '\nresource {{' }, ['--rules', RULE], 'z.tf:2'],
  ['an upstream that is down', { 'module/z.tf': call('x', 'acme/x/null') }, ['--rules', RULE], 'acme/x/null'],
])('refuses %s, and writes nothing', async (_fault, files, args, cause) => {
  const { dir, json } = project(files);
  expect(await json('patch', 'module', '--out', 'out', ...args)).toMatchObject({
    code: 1,
    error: { message: expect.stringContaining(cause) },
  });
  expect(existsSync(join(dir, 'out'))).toBe(false);
});

it('replaces its own untouched result, but anything else only with --force', async () => {
  const { dir, run, read } = project();
  const patch = (...args: string[]) => run('patch', 'module', '--out', 'module/out', ...args);
  await patch();
  expect(await patch('--rules', RULE)).toMatchObject({ code: 0 });
  expect(readdirSync(join(dir, 'module/out'))).toEqual(['compliancetf-manifest.json', 'main.tf']);

  writeFiles(dir, { 'module/out/notes.txt': 'mine' });
  expect(await patch()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('notes.txt would be lost'),
  });
  expect(read('module/out/notes.txt')).toBe('mine');

  await patch('--force');
  expect(existsSync(join(dir, 'module/out/notes.txt'))).toBe(false);
  expect(read('module/out/main.tf')).toBe(step('one'));
});

it.each(['module', '.', 'module/modules'])('never writes over the source, as --out %s would', async (out) => {
  const { run, read } = project({ 'module/modules/a/main.tf': step('a') });
  expect(await run('patch', 'module', '--out', out, '--force', '--rules', RULE)).toMatchObject({ code: 1 });
  expect(read('module/modules/a/main.tf')).toBe(step('a'));
});

it('takes a file named __proto__ and a parameter named constructor like any other', async () => {
  const { run, read } = project({
    'module/__proto__': 'text',
    'label.yaml': label.replace('params:', 'params:\n  constructor: { type: string }'),
  });
  const patch = (...more) =>
    run('patch', 'module', '--out', 'out', '--rule-file', 'label.yaml', '--param', 'text=a', ...more);
  expect((await patch()).stderr).toContain('Add --param label.constructor=VALUE');
  expect(await patch('--param', 'constructor=b')).toMatchObject({ code: 0 });
  expect(await patch('--param', 'constructor=c')).toMatchObject({ code: 0 });
  expect(read('out/__proto__')).toBe('text');
});
