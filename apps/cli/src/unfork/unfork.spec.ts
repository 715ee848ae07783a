import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, statSync, writeFileSync, chmodSync } from 'node:fs';
import { join } from 'node:path';
import { parseRuleFile } from '@forkless/catalog';
import { gitEnv, gitUpstream, tempDir, writeFiles } from '@forkless/testing';
import { runInProcess } from '../program/fixtures/run-in-process';

const queue = (name, more = '') => `resource "aws_sqs_queue" "this" {\n  name = "${name}"\n${more}}\n`;
const release = (name, more = '') => ({ 'main.tf': queue(name) + more, 'run.sh': 'start\n' });
const inner = 'module "inner" {\n  source  = "acme/inner/aws"\n  version = "~> 1.0"\n}\n';
const withKey =
  'variable "key" {\n  default = null\n}\n\nresource "aws_sns_topic" "this" {\n  name              = "a"\n  kms_master_key_id = var.key\n}\n';
const versions = {
  '1.0.0': release('one'),
  '1.1.0': release('one', 'variable "a" {}\n'),
  '2.0.0': release('ours'),
  '3.0.0': release('three'),
};
let upstream;

beforeAll(() => {
  upstream = gitUpstream({ 'acme/queue/aws': versions, 'acme/inner/aws': { '1.0.0': release('inner') } });
  process.env['FORKLESS_UPSTREAM'] = upstream.url;
});

async function unfork(dir, ...args) {
  const out = join(tempDir(), 'our_queue.yaml');
  const { code, stdout } = await runInProcess('unfork', dir, '--out', out, '--json', ...args);
  return {
    code,
    ...JSON.parse(stdout),
    definition: existsSync(out) ? parseRuleFile(readFileSync(out, 'utf8')) : undefined,
  };
}
const folder = (files) => writeFiles(tempDir(), files);
const git = (dir, ...args) =>
  execFileSync('git', ['-C', dir, '-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], {
    env: gitEnv,
    stdio: 'pipe',
  });
const rename = [
  {
    match: { resource: 'aws_sqs_queue', name: 'this', dir: '.' },
    set: { path: 'name', expect: '"one"', value: '"ours"' },
  },
];

it('writes a rule with which `patch` gives the fork, and prints what replaces it', async () => {
  const [from, fork, out] = [
    folder(release('one')),
    folder({ ...release('ours'), 'run.sh': 'start\nstop\n' }),
    join(tempDir(), 'our_queue.yaml'),
  ];
  chmodSync(join(fork, 'run.sh'), 0o755);
  const { code, stdout } = await runInProcess(
    'unfork',
    fork,
    '--from',
    'acme/queue/aws@v1.0.0',
    '--out',
    out,
    '--registry',
    'registry.acme.example',
  );
  expect(code).toBe(0);
  expect(stdout).toContain(
    'source = "https://registry.acme.example/acme/queue/aws?version=1.0.0&add_rules=our_queue"',
  );
  expect(stdout).toContain("versions: '>= 1.0.0'");

  const patched = tempDir();
  await runInProcess('patch', from, '--rule-file', out, '--out', patched);
  for (const file of ['main.tf', 'run.sh'])
    expect(readFileSync(join(patched, file), 'utf8')).toBe(readFileSync(join(fork, file), 'utf8'));
  expect(statSync(join(patched, 'run.sh')).mode & 0o100).toBeTruthy();
});

it('finds the nearest release of a module', async () => {
  expect(
    await unfork(folder(release('mine', 'variable "a" {}\n')), '--from', 'acme/queue/aws'),
  ).toMatchObject({
    upstream: { name: 'acme/queue/aws@1.1.0', found_by: 'nearest' },
  });
});

describe('in a git checkout', () => {
  function checkout(remote, ownTag) {
    const dir = tempDir();
    git(dir, 'clone', '--branch', '1.0.0', join(upstream.dir, 'acme/queue/aws'), '.');
    git(dir, 'remote', 'set-url', 'origin', remote);
    writeFiles(dir, { ...release('ours'), '.gitignore': 'builds/\n', 'builds/out.txt': 'made by a plan' });
    git(dir, 'commit', '-am', 'Ours');
    git(dir, 'tag', ownTag);
    return dir;
  }

  it("takes the module from a remote and the release from the history, past the team's own tag", async () => {
    expect(await unfork(checkout('git@git.example:acme/terraform-aws-queue.git', 'v1.1.0'))).toMatchObject({
      upstream: { name: 'acme/queue/aws@1.0.0', found_by: 'history' },
      definition: { based_on: 'acme/queue/aws@1.0.0', edits: rename },
    });
  });

  it('takes the tag alone where no remote names a module, and says so', async () => {
    expect(await unfork(checkout('https://git.example/infra/queue', 'v1.0.1-acme.1'))).toMatchObject({
      upstream: { found_by: 'tag' },
      definition: { edits: rename },
    });
  });
});

it('takes the release of a public module from what `init` noted', async () => {
  const records = {
    Modules: [
      {
        Key: 'queue',
        Source: 'registry.terraform.io/acme/queue/aws',
        Version: '1.0.0',
        Dir: '.terraform/modules/queue',
      },
    ],
  };
  const root = folder({ '.terraform/modules/modules.json': JSON.stringify(records) });
  const dir = writeFiles(join(root, '.terraform/modules/queue'), release('ours'));
  expect(await unfork(dir)).toMatchObject({
    upstream: { found_by: 'installation' },
    definition: { edits: rename },
  });
});

describe('a module that was served with a control and a nested module', () => {
  async function edited(file, change) {
    const [from, dir] = [folder({ 'main.tf': withKey + inner }), tempDir()];
    await runInProcess('patch', from, '--out', dir, '--control', 'sns_topic_encrypted_at_rest');
    writeFileSync(join(dir, file), change(readFileSync(join(dir, file), 'utf8')));
    return unfork(dir, '--from', from);
  }

  it("gives the person's edit, without the check or the vendored copy", async () => {
    const { definition } = await edited('main.tf', (text) => text.replace('"a"', '"b"'));
    expect(definition.edits).toMatchObject([{ set: { path: 'name', expect: '"a"', value: '"b"' } }]);
  });

  it.each([
    [
      'main.tf',
      (text) => text.replace(/condition += .*/, 'condition = path.module != ""'),
      'ask for a waiver',
    ],
    ['forkless_modules/acme/inner/aws/run.sh', () => 'other', 'belongs to acme/inner/aws 1.0.0'],
  ])('lists an edit to %s that no rule can make, and exits 1', async (file, change, why) => {
    expect(await edited(file, change)).toMatchObject({
      code: 1,
      definition: undefined,
      unexpressed: [{ why: expect.stringContaining(why) }],
    });
  });
});

it('writes nothing for a fork that means the same', async () => {
  expect(await unfork(folder(release('one', '# ours\n')), '--from', 'acme/queue/aws@v1.0')).toMatchObject({
    code: 0,
    out: null,
    definition: undefined,
  });
});

it('replaces its own earlier result, but not one that was edited', async () => {
  const out = join(tempDir(), 'ours.yaml');
  const run = async (name, ...more) =>
    (
      await runInProcess(
        'unfork',
        folder(release(name)),
        '--from',
        'acme/queue/aws@1.0.0',
        '--out',
        out,
        ...more,
      )
    ).code;
  expect([await run('a'), await run('b')]).toEqual([0, 0]);
  writeFileSync(out, '# Why\n', { flag: 'a' });
  expect([await run('c'), readFileSync(out, 'utf8').endsWith('# Why\n'), await run('c', '--force')]).toEqual([
    1,
    true,
    0,
  ]);
});

it.each([
  [release('a'), [], 'Add --from NAMESPACE/NAME/PROVIDER'],
  [release('a'), ['--from', './gone'], 'is no folder'],
  [release('a'), ['--from', 'acme/queue/aws@~> 1'], 'is no single version'],
  [release('a'), ['--from', 'acme/queue/aws@9.0.0'], 'The nearest is 3.0.0'],
  [release('a'), ['--out', 'Our-Queue.yaml'], 'Write --out our_queue.yaml'],
  [{ 'main.tf': 'a {\n' }, ['--from', 'acme/queue/aws@1.0.0'], 'main.tf:1:3'],
  [{ 'a.txt': '' }, [], 'holds no .tf'],
])('says what is wrong with %j and %j', async (files, args, message) => {
  expect((await unfork(folder(files), ...args)).error.message).toContain(message);
});

it('`upgrades` tries the rule on each later release', async () => {
  const { out } = await unfork(folder(release('ours')), '--from', 'acme/queue/aws@1.0.0');
  const { code, stdout } = await runInProcess('upgrades', out);
  expect([code, ...stdout.trimEnd().split('\n').slice(1)]).toEqual([
    1,
    '  1.1.0  applies           1 change',
    '  2.0.0  no longer needed',
    '  3.0.0  clashes           aws_sqs_queue.this in main.tf',
    expect.stringContaining(
      'Edit 1, aws_sqs_queue.this in main.tf: name has changed. The rule expects `"one"` and writes `"ours"`, but the module has `"three"`',
    ),
  ]);
});
