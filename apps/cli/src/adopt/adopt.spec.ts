import { localPolicy } from '@forkless/pipeline';
import { tempDir, writeFiles } from '@forkless/testing';
import { call, configuration, HOST, NET, RULE, served, step, withRule } from '../sources/fixtures/installed';
import { ForklessHosts } from '../sources/forkless-hosts';
import { planAdoption } from './plan-adoption';

const SOC2 = 'soc2.example.com';
const LAPTOP = 'http://127.0.0.1:8080';
const login = { url: 'https://registry.example.com', domain: 'example.com', organization: 'acme' };
const plan = (source: string, destination) =>
  planAdoption(
    writeFiles(tempDir(), { 'main.tf': call('m', source) }),
    destination,
    new ForklessHosts([login]),
  );

const undo = { host: null };

it.each([
  [`${HOST}/A--fixed/b/aws//x`, undo, call('m', 'A/b/aws//x')],
  ['soc2.forkless.localhost/a/b/aws', undo, call('m', 'a/b/aws')],
  [
    `${LAPTOP}/_/soc2/a/b/aws//x?version=v1.2.0&add_rules=r`,
    { host: null, from: ['127.0.0.1:8080'] },
    call('m', 'a/b/aws//x', '1.2.0'),
  ],
  [`https://${HOST}/a/b/aws`, undo, call('m', 'a/b/aws')],
  [
    'old.example.org:8443/a--fixed/b/aws',
    { host: HOST, from: ['old.example.org:8443'] },
    call('m', `${HOST}/a--fixed/b/aws`),
  ],
  [`${SOC2}/a/b/aws`, { host: HOST, from: [SOC2], ruleset: 'new' }, call('m', `${HOST}/a--new/b/aws`)],
  [
    `https://${SOC2}/a/b/aws?version=1.0.0`,
    { host: 'acme.example.org', from: [SOC2] },
    call('m', 'https://acme.example.org/a/b/aws?version=1.0.0'),
  ],
  [`${login.url}/_/soc2/a/b/aws`, { host: HOST, from: [SOC2] }, call('m', `${login.url}/_/acme/a/b/aws`)],
  [
    `${LAPTOP}/a/b/aws`,
    { host: 'soc2.forkless.localhost', from: ['127.0.0.1:8080'] },
    call('m', `${LAPTOP}/_/soc2/a/b/aws`),
  ],
  [`${HOST}/a/b/aws`, { host: HOST, ruleset: 'new' }, call('m', `${HOST}/a--new/b/aws`)],
  [`${HOST}/a--old/b/aws`, { host: HOST, from: [HOST], ruleset: 'new' }, call('m', `${HOST}/a--new/b/aws`)],
  [
    `https://${HOST}/a/b/aws`,
    { host: HOST, ruleset: 'new' },
    call('m', `https://${HOST}/a/b/aws?ruleset=new`),
  ],
  [
    `https://${HOST}/a/b/aws?ruleset=old&fix=true`,
    { host: HOST, from: [HOST], ruleset: 'new' },
    call('m', `https://${HOST}/a/b/aws?fix=true&ruleset=new`),
  ],
])('rewrites %s for %j', (source, destination, after) => {
  expect(plan(source, destination)).toMatchObject({ files: [{ after }], left: [] });
});

it.each([
  [`${HOST}/a--old/b/aws`, { host: HOST }, `on ${HOST} already, with the Ruleset old`],
  [`${HOST}/a--old/b/aws`, { host: HOST, ruleset: 'new' }, `To replace that, add --from ${HOST}`],
  [`${SOC2}/a/b/aws`, { host: HOST }, `To move it, add --from ${SOC2}`],
  [`${SOC2}/a/b/aws`, { host: null, from: [HOST] }, 'which was not named'],
  ['gitlab.example.com/a/b/aws', undo, 'not known to be a Forkless host'],
  ['app.terraform.io/a/b/aws', { host: HOST }, 'not the public registry'],
  ['a/b/aws', undo, 'the public registry already'],
  ['a/b/aws', { host: HOST, from: [SOC2] }, '--from takes only'],
  ['a/b/aws', { host: HOST, ruleset: 'x'.repeat(62) }, '64 characters'],
  [`git::https://${HOST}/a.git`, undo, 'not on a Forkless host'],
])('leaves %s for %j, and says why', (source, destination, reason) => {
  expect(plan(source, destination)).toMatchObject({
    files: [],
    left: [{ name: 'm', reason: expect.stringContaining(reason) }],
  });
});

it('reports local calls, and computed sources in Terragrunt and override files', async () => {
  const { json, run } = configuration(
    {
      'main.tf': call('own', './app'),
      'override.tf': 'module "own" { source = var.x }',
      'terragrunt.hcl': 'terraform { source = local.x }',
    },
    [],
  );
  expect(await json('adopt', '--host', HOST)).toMatchObject({
    left: [{ file: 'override.tf' }, { file: 'terragrunt.hcl' }],
    local: [{ name: 'own' }],
  });
  expect((await run('adopt', '--host', HOST)).stderr).toContain(
    'Left 1 call alone, since a local path is your own code: own.',
  );
});

it('gives back the same bytes when --undo is added to a command', async () => {
  const files = {
    'main.tf': '\uFEFFmodule a {\r\n\tsource="a/b/aws//x" # why\r\n  version =  "~> 1.0"\r\n}',
    'b.tf.json': '{"module":{"b":{"source" : "a/b/aws"}}}',
    'unit/terragrunt.hcl': 'terraform {\n  source = "tfr:///a/b/aws?version=1.0.0"\n}\n',
  };
  const { json, contents } = configuration(files, []);
  const before = contents();
  expect((await json('adopt', '--host', HOST, '--ruleset', 'fixed', '--write')).changed).toHaveLength(3);
  const { host, changed } = await json('adopt', '--host', HOST, '--undo', '--write');
  expect([host, changed[0].loses]).toMatchObject([
    null,
    { policies: ['the Baseline', 'the Ruleset fixed'], complete: false },
  ]);
  expect(contents()).toEqual(before);
});

it("neither shows a source's token nor takes it to another server", async () => {
  const { run, read } = configuration({ 'main.tf': call('m', `https://me:s3cret@${SOC2}/a/b/aws`) }, []);
  const { stdout, stderr } = await run('adopt', '--from', SOC2, '--host', 'acme.example.org', '--write');
  expect(stdout + stderr + read('main.tf')).not.toContain('s3cret');
  expect(stderr).toContain('revoke it');
});

describe('for an installed call', () => {
  const ENCRYPTED = 'rds_db_instance_encryption_at_rest_enabled';
  const source = `https://${SOC2}/acme/net/aws?fix=true`;
  const installed = async () => {
    const policy = { ...localPolicy({ frameworks: ['soc2'], fix: true }), rules: withRule().rules };
    const upstream = {
      'main.tf': `${step}resource "aws_db_instance" "this" {\n}\n`,
      'modules/unused/main.tf': 'resource "aws_sqs_queue" "q" {\n}\n',
    };
    return configuration({ 'main.tf': call('m', source) }, [
      { Key: 'm', Source: source, files: await served(upstream, { host: SOC2, policy }) },
    ]);
  };

  it('--undo knows its host and version, and names what it loses and what that destroys', async () => {
    const { run, read } = await installed();
    const { stderr } = await run('adopt', '--undo', '--write');
    expect(read('main.tf')).toBe(call('m', 'acme/net/aws', '1.0.0'));
    expect(stderr).toContain(
      `main.tf:1: m loses the Baseline, the soc2 host's controls and the fixes that it asks for.\n  Rules: ${RULE}\n  Controls: `,
    );
    expect(stderr).toContain(
      `Without the fix of ${ENCRYPTED}, the next apply replaces aws_db_instance.this.`,
    );
    expect(stderr).not.toContain('sqs');
  });

  it("a move names the old host's controls, and no rule", async () => {
    const { changed } = await (await installed()).json('adopt', '--from', SOC2, '--host', HOST);
    expect(changed[0].loses).toMatchObject({
      rules: [],
      controls: expect.arrayContaining([ENCRYPTED]),
      complete: true,
    });
  });

  it("another Ruleset names the old one's rules", async () => {
    const old = NET.replace('/acme/', '/acme--old/');
    const files = await served(undefined, { policy: withRule({ origin: 'ruleset' }) });
    const { json } = configuration({ 'main.tf': call('m', old) }, [{ Key: 'm', Source: old, files }]);
    const { changed } = await json('adopt', '--from', HOST, '--host', HOST, '--ruleset', 'new');
    expect(changed[0].loses).toMatchObject({ policies: ['the Ruleset old'], rules: [RULE] });
  });
});

it.each([
  [['--undo', '--ruleset', 'x'], 'cannot be used with'],
  [['--host', HOST, '--from', 'https://old.example.com'], 'not a host name'],
])('exits 2 for %j', async (args, cause) => {
  expect(await configuration({}, []).json('adopt', ...args)).toMatchObject({
    code: 2,
    error: { message: expect.stringContaining(cause) },
  });
});
