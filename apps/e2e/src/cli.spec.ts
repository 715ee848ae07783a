import { tempDir, writeFiles } from '@forkless/testing';
import { commandLine } from './fixtures/command-line';

const cli = commandLine();

it('gives every command help with an example', async () => {
  const seen: string[] = [];
  const visit = async (path: string[]) => {
    const { code, stdout } = await cli.run(...path, '--help');
    expect({ path, code }).toEqual({ path, code: 0 });
    expect(stdout).toMatch(new RegExp(`Examples?:\\n {2}.*${['forkless', ...path].join(' ')}`));
    seen.push(path.join(' '));
    const names = [...(stdout.split('Commands:')[1]?.split('\n\n')[0] ?? '').matchAll(/^ {2}([a-z-]+)/gm)];
    for (const [, name] of names) if (name !== 'help') await visit([...path, name!]);
  };
  await visit([]);
  expect(seen).toEqual(expect.arrayContaining(['serve', 'admin rotate-key', 'baseline enforce', 'verify']));
});

it.each([
  [['baseline', 'fetch'], "unknown command 'fetch'"],
  [['verfy'], 'Did you mean verify?'],
  [['admin', 'create-org', 'acme'], '--owner'],
  [['patch', '.'], '--out DIR'],
  [['report', '--out', 'evidence.pdf'], 'cannot be written as .pdf'],
  [['verify'], '--registry URL'],
  [['login', 'ftp://127.0.0.1'], "not a server's address"],
])('exits 2 for %j, with one JSON value', async (args, cause) => {
  const { code, error } = await cli.json(...args);
  expect(code).toBe(2);
  expect(error.message).toContain(cause);
});

it('takes only a part that exists for serve', async () => {
  expect(await cli.run('serve', 'database')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('api, worker'),
  });
});

it('says what is wrong with a setting, without a stack trace', async () => {
  const { code, stderr } = await commandLine(tempDir(), { FORKLESS_PORT: 'http' }).run('serve');
  expect({ code, stderr }).toEqual({
    code: 1,
    stderr: expect.stringMatching(/^.*FORKLESS_PORT must be a whole number.*\n$/),
  });
});

it('names a server that cannot be reached', async () => {
  const { code, error } = await cli.json('login', cli.env.FORKLESS_UPSTREAM, '--token', 'abc');
  expect(code).toBe(1);
  expect(error.message).toMatch(/^Cannot reach http:\/\/127.0.0.1:\d+: .* server is running/);
});

describe('rules', () => {
  it('searches the catalog', async () => {
    const { items } = await cli.json('rules', 'EKS', 'desired');
    const ids = items.map((rule: { id: string }) => rule.id);
    expect(ids).toContain('eks_node_group_set_desired_size');
    expect(ids).not.toContain('kubernetes_ignore_replicas');
  });

  it('finds the rules for a resource type', async () => {
    const { items } = await cli.json('rules', 'aws_s3_bucket');
    expect(items.map(({ id }) => id)).toEqual([
      'lifecycle_ignore_tags',
      'lifecycle_prevent_destroy_data',
      'tags_require_keys',
    ]);
  });

  it('shows a rule with its example, coloured on request only', async () => {
    const args = ['rules', 'kubernetes_ignore_replicas'];
    expect((await cli.run(...args)).stdout).toMatch(/^\+.*ignore_changes/m);
    expect((await commandLine(tempDir(), { FORCE_COLOR: '1' }).run(...args)).stdout).toContain('\u001b[32m+');
  });
});

describe('adopt', () => {
  const before = 'module "vpc" {\r\n  source  = "acme/vpc/aws" # pinned\r\n  version = "~> 1.0"\r\n}\r\n';

  it('shows the diff first, and writes on request', async () => {
    const { run, read } = commandLine(writeFiles(tempDir(), { 'main.tf': before }));
    const shown = await run('adopt', '.', '--host', 'soc2.example.com');
    expect(shown.stdout).toContain('+  source  = "soc2.example.com/acme/vpc/aws" # pinned\r\n');
    expect(read('main.tf')).toBe(before);

    await run('adopt', '.', '--host', 'soc2.example.com', '--write');
    expect(read('main.tf')).toBe(before.replace('"acme', '"soc2.example.com/acme'));
  });

  it('writes nothing when one file does not parse', async () => {
    const { run, read } = commandLine(writeFiles(tempDir(), { 'main.tf': before, 'z.tf': 'module "x" {' }));
    const { code, stderr } = await run('adopt', '.', '--host', 'soc2.example.com', '--write');
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('z.tf:1') });
    expect(read('main.tf')).toBe(before);
  });
});
