import { join } from 'node:path';
import { enforceBaseline, putBaselineDraft, putUpstream } from '@forkless/contracts';
import { clients, gitUpstream, startForkless, tempDir, workspace, writeFiles } from '@forkless/testing';
import { call, commandLine, RULE, step } from './fixtures/command-line';
import { findingsOf } from './fixtures/installed-modules';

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

describe('adopt with git sources', () => {
  const HOST = 'acme.forkless.localhost';
  const main = (name: string) => ({ 'main.tf': step(name) });
  const steps = {
    'v1.0': { ...main('short'), '.editorconfig': '' },
    'v2.0.0': main('two'),
    v2: main('floats'),
  };
  let forkless: Awaited<ReturnType<typeof startForkless>>;
  let org: Awaited<ReturnType<typeof forkless.createOrg>>;
  let gitHub: string;
  let monorepo: string;

  beforeAll(async () => {
    gitHub = gitUpstream({
      'pub/terraform-null-steps.git': steps,
      'pub/terraform-null-secret.git': steps,
    }).dir;
    const tags = {
      'job/v1.1.0': { 'modules/job/main.tf': step('job') },
      'stamp/v1.0.0': {
        'modules/stamp/main.tf': 'resource "terraform_data" "at" {\n  input = path.module\n}\n',
      },
    };
    monorepo = join(gitUpstream({ all: tags }).dir, 'all');
    forkless = await startForkless({
      env: {
        FORKLESS_UPSTREAM: gitUpstream({ 'pub/steps/null': steps }).url,
        FORKLESS_LOCAL_UPSTREAM_DIRS: monorepo,
      },
    });
    org = await forkless.createOrg('acme');
    const params = { org: 'acme' };
    const url = `git+file://${monorepo}//modules/{name}?ref={name}/v{version}`;
    await org.api(putUpstream, { params: { ...params, namespace: 'corp' }, body: { url } });
    await org.api(putBaselineDraft, { params, body: { rules: [{ rule: RULE }] } });
    await org.api(enforceBaseline, { params, body: {} });
  });

  it.each(clients)('takes what verify advises it for, and leaves the rest (%s)', async (client) => {
    const ws = workspace(client, {
      cliConfig: forkless.cliConfig('acme', org.token),
      netrc: forkless.netrc(org.token),
      files: {
        'main.tf':
          call('short', 'github.com/pub/terraform-null-steps?ref=v1.0') +
          call('copy', 'github.com/pub/terraform-null-steps?ref=v1.0') +
          call('job', `git::file://${monorepo}//modules/job?ref=job/v1.1.0`) +
          call('ranged', `${HOST}/pub/steps/null`, '1.0') +
          call('url', `${forkless.url}/pub/steps/null?version=1.0`),
        'stays.tf':
          call('floats', 'github.com/pub/terraform-null-steps?ref=v2') +
          call('secret', 'github.com/pub/terraform-null-secret?ref=v2.0.0') +
          call('stamp', `git::file://${monorepo}//modules/stamp?ref=stamp/v1.0.0`),
      },
    });
    writeFiles(ws.home, { '.gitconfig': `[url "file://${gitHub}/"]\ninsteadOf = https://github.com/\n` });
    const { json, read } = commandLine(ws.dir, {
      FORKLESS_TOKEN: org.token,
      FORKLESS_REGISTRY: forkless.url,
    });
    await ws.ok('get');

    const advised = (await json('verify')).modules
      .filter(({ findings }) => findings[0]?.message.includes('forkless adopt'))
      .map(({ call: address }) => address.replace('module.', ''));
    const form = client === 'tofu' ? ['--url-form'] : [];
    const { changed, left } = await json(
      'adopt',
      '.',
      '--host',
      HOST,
      '--provider',
      'null',
      '--write',
      ...form,
    );
    expect(changed).toMatchObject(['short', 'copy', 'job'].map((name) => ({ name, warnings: [] })));
    expect(advised.sort()).toEqual(['copy', 'job', 'short']);
    expect(left.filter(({ file }) => file === 'stays.tf').map(({ reason }) => reason)).toEqual([
      expect.stringContaining('2.0.0 is not the installed code'),
      'Forkless cannot serve it as pub/secret/null',
      expect.stringContaining('changes input of terraform_data.at'),
    ]);

    writeFiles(ws.dir, { 'stays.tf': '' });
    await ws.ok('get');
    expect(findingsOf(await json('verify'))).toEqual([]);
    expect(read('.terraform/modules/job/main.tf')).toMatch(/^resource "terraform_data" "job" \{[^{]*$/);
    expect(await json('eject', '--write')).toMatchObject({ written: true, left: [] });
  });
});
