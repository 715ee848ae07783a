import {
  appendFileSync,
  cpSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { approveWaiver, putOwnRule, putRuleset, requestWaiver, revokeWaiver } from '@forkless/contracts';
import { clients, tempDir, workspace, writeFiles } from '@forkless/testing';
import { call, commandLine, RULE, step } from './fixtures/command-line';
import { findingsOf, registryWithModules, STEPS } from './fixtures/installed-modules';
import { ejectAndPlan, expectEmptyPlan } from './fixtures/leave-forkless';

const MANIFEST = 'compliancetf-manifest.json';
const edit = (file: string, change: (text: string) => string) =>
  writeFileSync(file, change(readFileSync(file, 'utf8')));

let registry: Awaited<ReturnType<typeof registryWithModules>>;
let acme: Awaited<ReturnType<typeof registry.organization>>;

beforeAll(async () => {
  registry = await registryWithModules();
  acme = await registry.organization('acme');
});

it.each(clients)(
  'passes after init, finds each change, and passes after get -update (%s)',
  async (client) => {
    const org = await registry.organization(`org-${client}`);
    const source = `org-${client}.forkless.localhost/acme/steps/null`;
    const { ws, findings, installed, ...cli } = await org.install(
      client,
      call('a', source, '1.0.0'),
      call('b', source, '1.0.0'),
      call('c', `${source}//modules/part`, '~> 1.0'),
      call(
        'd',
        `${registry.forkless.url}/acme/steps/null//modules/part?version=v1.0.0&add_rules=kubernetes_ignore_replicas`,
      ),
    );
    await ws.ok('init');
    expect(await findings()).toEqual([]);

    appendFileSync(installed('a/modules/part/main.tf'), '\n');
    writeFileSync(installed('b/main_override.tf'), '');
    edit(installed(`c/${MANIFEST}`), (text) => text.replace('"enforced"', '"waived"'));
    expect(await findings()).toEqual(['a: file_edited', 'b: override_added', 'c: bad_signature']);
    await ws.ok('get', '-update');
    expect(await findings()).toEqual([]);

    await org.enforce(RULE, 'lifecycle_prevent_destroy_data');
    await ws.ok('init');
    expect(await findings()).toEqual(['a', 'b', 'c', 'd'].map((name) => `${name}: older_baseline`));
    expect((await cli.run('verify', '--registry', registry.forkless.url)).stdout).toMatch(
      /Baseline #2.*terraform get -update/,
    );
    await ws.ok('get', '-update');
    expect(await findings()).toEqual([]);
  },
);

it.each(clients)('plans nothing after `eject`, with no way to Forkless (%s)', async (client) => {
  const { ws, read } = await acme.install(
    client,
    call('a', STEPS, '1.0.0'),
    call('b', `${STEPS}//modules/part`, '~> 1.0.0'),
    call('c', `${registry.forkless.url}/acme/steps/null?version=1.1.0`),
  );
  await ws.ok('apply', '-auto-approve');

  expect((await ejectAndPlan(ws)).modules).toMatchObject([
    { path: 'vendor/steps', calls: ['module.a', 'module.b'] },
    { path: 'vendor/steps-2', calls: ['module.c'] },
  ]);
  expect(read('vendor/steps/forkless_modules/acme/inner/null/main.tf')).not.toContain('provisioner');
});

it.each(clients)(
  'plans nothing from a fork to its rule, and nothing again after `eject` (%s)',
  async (client) => {
    const { forkless, upstream } = registry;
    const job = (input: string, more = '') =>
      `resource "terraform_data" "job" {\n  input = ${input}\n${more}}\n`;
    const script = 'templatefile("${path.module}/run.tpl", { name = "job" })';
    upstream.publish('acme/job/null', '1.0.0', {
      'main.tf': job(script) + step('old'),
      'run.tpl': 'start ${name}\n',
    });
    const org = await registry.organization(`forks-${client}`);
    const fork = {
      'fork/main.tf':
        job(`upper(${script})`, '  lifecycle {\n    prevent_destroy = true\n  }\n') +
        call('extra', './modules/extra'),
      'fork/run.tpl': 'start ${name}\nwait\n',
      'fork/modules/extra/main.tf': job('"extra"'),
    };
    const ws = workspace(client, {
      files: { ...fork, 'main.tf': call('job', './fork') },
      netrc: forkless.netrc(org.token),
    });
    await ws.ok('init');
    await ws.ok('apply', '-auto-approve');

    const cli = commandLine(ws.dir, { FORKLESS_UPSTREAM: upstream.url });
    const { source } = await cli.json(
      'unfork',
      'fork',
      '--from',
      'acme/job/null',
      '--out',
      'our_job.yaml',
      '--registry',
      forkless.url,
    );
    await org.api(putOwnRule, {
      params: { ...org.params, id: 'our_job' },
      body: { yaml: cli.read('our_job.yaml') },
    });
    rmSync(join(ws.dir, 'fork'), { recursive: true });
    writeFiles(ws.dir, { 'main.tf': source });
    await expectEmptyPlan(ws);

    // What someone then edits in the installed copy is a fork too, whose manifest names its upstream.
    const installed = join(ws.dir, '.terraform/modules/job/main.tf');
    const served = readFileSync(installed, 'utf8');
    writeFileSync(installed, served.replace('upper(', 'lower('));
    expect(await cli.json('unfork', '.terraform/modules/job', '--out', 'edited.yaml')).toMatchObject({
      code: 0,
      upstream: { name: 'acme/job/null@1.0.0', found_by: 'manifest' },
      served_rules: ['our_job'],
    });
    expect(cli.read('edited.yaml')).toContain('lower(');
    writeFileSync(installed, served);

    await ejectAndPlan(ws);
  },
);

describe('an installed package', () => {
  let original: Awaited<ReturnType<typeof acme.install>>;
  type Copy = ReturnType<typeof original.copy>;

  beforeAll(async () => {
    original = await acme.install(
      'terraform',
      call('a', STEPS, '1.0.0'),
      call('inner', 'acme.forkless.localhost/acme/inner/null', '1.0.0'),
      call('newer', STEPS, '1.1.0'),
      call('soc2', 'soc2.forkless.localhost/acme/steps/null', '1.0.0'),
      call(
        'url',
        `${registry.forkless.url}/_/acme/acme/steps/null?version=1.0.0&add_rules=kubernetes_ignore_replicas`,
      ),
    );
    writeFiles(original.dir, {
      'jwks.json': await (await fetch(`${registry.forkless.url}/.well-known/jwks.json`)).text(),
    });
  });

  const swap =
    (from: string, to: string) =>
    ({ installed }: Copy) => {
      rmSync(installed(to), { recursive: true });
      cpSync(installed(from), installed(to), { recursive: true });
    };
  const add =
    (path: string) =>
    ({ installed }: Copy) =>
      void writeFiles(installed('a'), { [path]: '' });
  const remove =
    (path: string) =>
    ({ installed }: Copy) =>
      rmSync(installed(path), { recursive: true });
  const redirect =
    (from: string, to: string) =>
    ({ installed }: Copy) =>
      edit(installed('modules.json'), (text) =>
        text.replace(`".terraform/modules/${from}"`, `".terraform/modules/${to}"`),
      );
  const configure =
    (change: (text: string) => string) =>
    ({ dir }: Copy) =>
      edit(join(dir, 'main.tf'), change);
  const link = ({ installed, dir }: Copy) => {
    renameSync(installed('a/main.tf'), join(dir, 'same.txt'));
    symlinkSync(join(dir, 'same.txt'), installed('a/main.tf'));
  };

  it.each([
    ['a removed file', remove('a/README.md'), ['a: file_removed']],
    ['a removed dotfile', remove('a/.editorconfig'), []],
    ['a removed signature', remove(`a/${MANIFEST}.sig`), ['a: bad_signature']],
    ['a removed manifest', remove(`a/${MANIFEST}`), ['a: not_from_forkless']],
    ['a removed package', remove('a'), ['a: not_installed']],
    ['an added script', add('run.sh'), ['a: file_added']],
    [
      'an override in a vendored module',
      add('forkless_modules/acme/inner/null/override.tofu.json'),
      ['a: override_added'],
    ],
    ["a plan's archive", add('builds/lambda.zip'), []],
    ['a link to the same bytes', link, ['a: file_edited']],
    ['another signed module', swap('inner', 'a'), ['a: wrong_package']],
    ['another signed version', swap('newer', 'a'), ['a: wrong_package']],
    ['a build from another host', swap('a', 'soc2'), ['soc2: wrong_package']],
    ['a build without the rules of the URL', swap('a', 'url'), ['url: policy_changed']],
    ['modules.json leading elsewhere', redirect('a', 'inner'), ['a: wrong_package']],
    ['modules.json leading a submodule elsewhere', redirect('a/modules/part', 'a'), ['a: wrong_package']],
    ['a call that was changed', configure((text) => text.replace('soc2.', 'gdpr.')), ['soc2: not_installed']],
    ['a call that was added', configure((text) => text + call('more', STEPS)), ['more: not_installed']],
  ])('is judged rightly with %s', async (_change, change, expected) => {
    const copy = original.copy();
    change(copy);
    expect(await copy.findings()).toEqual(expected);
  });

  it('lets --ignore pass an added file, but never a configuration file', async () => {
    const copy = original.copy();
    writeFiles(copy.installed('a'), { kubeconfig: '', 'extra.tf': '' });
    const { modules } = await copy.verify('--ignore', '*');
    expect(modules[0]).toMatchObject({
      findings: [{ path: 'extra.tf' }],
      notes: [expect.stringContaining('kubeconfig')],
    });
  });

  it('works offline with a key, and says what it could not check', async () => {
    const copy = original.copy();
    const offline = (org: string) => copy.json('verify', '--key', 'jwks.json', '--org', org);
    expect(await offline('acme')).toMatchObject({
      code: 0,
      not_checked: [
        expect.stringContaining('Baseline'),
        expect.any(String),
        expect.stringContaining('withdrawn'),
      ],
    });
    expect(findingsOf(await offline('other'))).toContain('a: other_organization');
    swap('a', 'url')(copy);
    expect(findingsOf(await offline('acme'))).toEqual(['url: wrong_package']);
  });

  it('lets --allow pass a foreign package, but not a folder in its place', async () => {
    const { findings, installed } = await acme.install('tofu', call('plain', registry.gitSource));
    edit(installed('modules.json'), (text) => text.replace('".terraform/modules/plain"', '"other"'));
    expect(await findings('--allow', '*')).toEqual(['plain: wrong_package']);
  });

  it('writes SARIF that points at the call', async () => {
    const copy = original.copy();
    appendFileSync(copy.installed('inner/main.tf'), '\n');
    const { code, stdout } = await copy.run(
      'verify',
      '--key',
      'jwks.json',
      '--org',
      'acme',
      '--format',
      'sarif',
    );
    const place = { artifactLocation: { uri: 'main.tf' }, region: { startLine: 5 } };
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      version: '2.1.0',
      runs: [{ results: [{ ruleId: 'file_edited', locations: [{ physicalLocation: place }] }] }],
    });
  });

  it('still verifies after the key is rotated, while a new build needs the new key', async () => {
    expect(await registry.forkless.cli('admin', 'rotate-key')).toMatchObject({ code: 0 });
    // An API believes in the old key for a second.
    expect((await Promise.all([original.findings(), setTimeout(1000)]))[0]).toEqual([]);
    const fresh = await acme.install('terraform', call('a', STEPS, '1.0.0'));
    expect(await fresh.findings()).toEqual([]);
    expect(await fresh.findings('--key', join(original.dir, 'jwks.json'))).toEqual(['a: bad_signature']);
  });
});

it.each(clients)('holds modules.json to the configuration, as %s reads it', async (client) => {
  const calls = (version: string) => call('a', STEPS, version) + call('own', './own');
  const ws = workspace(client, {
    files: { 'main.tf': calls('1.0.0'), 'own/main.tf': '', 'plain/main.tf': step('unpatched') },
    cliConfig: registry.forkless.cliConfig('acme', acme.token),
  });
  const { findings, installed } = acme.at(ws.dir);
  await ws.ok('get');
  expect(await findings()).toEqual([]);

  edit(installed('modules.json'), (text) =>
    text.replace('"Dir":".terraform/modules/a"', '$&,"dir":"plain"').replace('"Dir":"own"', '"Dir":"plain"'),
  );
  const { output } = await ws.ok('plan');
  for (const name of ['a', 'own']) expect(output).toContain(`module.${name}.terraform_data.unpatched`);
  expect(await findings()).toEqual(['a: wrong_package', 'own: wrong_package']);

  rmSync(installed('.'), { recursive: true });
  await ws.ok('init');
  writeFiles(ws.dir, { 'main.tf': calls('1.1.0') });
  expect(await findings()).toEqual(['a: not_installed']);
  await ws.ok('init');
  expect(await findings()).toEqual([]);
});

it('checks files and calls that are named like the properties of an object', async () => {
  const files = Object.fromEntries(['__proto__', 'constructor'].map((name) => [name, 'text']));
  registry.upstream.publish('acme/names/null', '1.0.0', { 'main.tf': step('one'), ...files });
  const source = 'acme.forkless.localhost/acme/names/null';
  const { findings, installed, json } = await acme.install('tofu', call('__proto__', source));
  expect(await findings()).toEqual([]);
  expect(await json('report')).toMatchObject({ ok: true, modules: [{ call: 'module.__proto__' }] });

  appendFileSync(installed('__proto__/__proto__'), '!');
  expect(await findings()).toEqual(['__proto__: file_edited']);
  rmSync(installed('__proto__/__proto__'));
  expect(await findings()).toEqual(['__proto__: file_removed']);
});

it('passes a configuration that calls no module, but not a folder that holds none', async () => {
  expect(await acme.at(writeFiles(tempDir(), { 'main.tf': 'locals {}\n' })).findings()).toEqual([]);
  expect(await acme.at(tempDir()).verify()).toMatchObject({
    code: 1,
    error: { message: expect.stringContaining('terraform init') },
  });
});

it('finds foreign code, and forgets a call that was deleted', async () => {
  registry.upstream.publish('acme/outer/null', '1.0.0', { 'main.tf': call('nested', registry.gitSource) });
  const kept = [
    call('example', `${STEPS}//examples/simple`, '1.0.0'),
    call('outer', 'acme.forkless.localhost/acme/outer/null'),
  ];
  const { dir, findings } = await acme.install('tofu', ...kept, call('plain', registry.gitSource));
  expect(await findings()).toEqual([
    'example: unpatched_directory',
    'outer.nested: unpatched_call',
    'plain: not_from_forkless',
  ]);
  expect(await findings('--allow', 'git::file:*')).toEqual(['example: unpatched_directory']);

  writeFiles(dir, { 'main.tf': kept.join('') });
  expect(await findings()).toEqual(['example: unpatched_directory', 'outer.nested: unpatched_call']);
});

it('finds a Ruleset that changed, and a build for another organization', async () => {
  const { api, params, install } = await registry.organization('gamma');
  const put = (rule: string) =>
    api(putRuleset, { params: { ...params, name: 'fixed-size' }, body: { rules: [{ rule }] } });
  await put('kubernetes_ignore_replicas');
  const { findings, dir } = await install(
    'tofu',
    call('a', 'registry.forkless.localhost/acme--fixed-size/steps/null'),
  );
  expect(await findings()).toEqual([]);

  await put('lifecycle_ignore_ami_changes');
  expect(await findings()).toEqual(['a: policy_changed']);
  expect(await (await registry.organization('other')).at(dir).findings()).toEqual(['a: other_organization']);
});

it('tells a warning from a block, and finds one that the call did not ask for', async () => {
  const { install } = await registry.organization('warned');
  const source = `${registry.forkless.url}/_/soc2/acme/db/aws?version=1.0.0`;
  const { run, verify, findings, installed } = await install(
    'tofu',
    call('soft', `${source}&mode=warn&fix=true`),
    call('hard', source),
  );
  const control = 'rds_db_instance_encryption_at_rest_enabled';
  const named = expect.arrayContaining([control]);
  const { code, modules } = await verify();
  expect([code, Object.fromEntries(modules.map((module) => [module.call, module.controls]))]).toMatchObject([
    0,
    {
      'module.hard': { blocking: named, fixed: [] },
      'module.soft': { blocking: [], warning: named, fixed: named, min_client: { terraform: '1.5' } },
    },
  ]);
  expect(await findings('--require-blocking')).toEqual(['soft: only_warns']);

  rmSync(installed('hard'), { recursive: true });
  cpSync(installed('soft'), installed('hard'), { recursive: true });
  const { stdout } = await run('report');
  expect(stdout).toMatch(/module.hard \| wrong_package \| .* only warns, which the call does not ask for/);
  expect(stdout).toMatch(new RegExp(`module.soft \\| ${control} .*\\| only warns \\|.*Terraform 1.5`));
  expect(stdout).toMatch(/## Fixes[^]*for new resources only .*replaces it/);
});

it('reports modules, rules, clauses and waivers, and finds a waiver that ended', async () => {
  const { api, params, install } = await registry.organization('beta');
  const reason = 'Legacy <script>alert(1)</script> | [job](x)';
  const body = {
    target: RULE,
    modules: ['acme/steps/null'],
    reason,
    expires_at: new Date(Date.now() + 86_400_000).toISOString(),
  };
  const { id } = await api(requestWaiver, { params, body });
  await api(approveWaiver, { params: { ...params, id }, body: { automatic: true } });
  const { run, json, read, findings, installed } = await install(
    'terraform',
    call('db', 'soc2.forkless.localhost/acme/db/aws'),
    call('steps', 'beta.forkless.localhost/acme/steps/null'),
  );

  const control = 'rds_db_instance_encryption_at_rest_enabled';
  const evidence = await json('report', '--registry', registry.forkless.url);
  expect(evidence).toMatchObject({
    ok: true,
    not_checked: [],
    modules: [
      { call: 'module.db', status: 'verified', build: { organization: 'beta' } },
      { version: '1.1.0', build: { vendored: [{ module: 'acme/inner/null' }] } },
    ],
    waivers: [{ call: 'module.steps', target: RULE, reason }],
  });
  expect(evidence.frameworks[0].clauses).toContainEqual({
    clause: expect.any(String),
    controls: expect.arrayContaining([
      expect.objectContaining({ control_id: control, status: 'enforced', in_use: true }),
    ]),
  });

  appendFileSync(installed('db/main.tf'), '\n');
  const markdown = (await run('report')).stdout;
  for (const part of [
    '| module.db | file_edited |',
    'signature not checked',
    `| ${control} |`,
    'Legacy \\<script\\>',
    ' \\| \\[job\\]',
    '## What this does not prove',
    'forkless check',
  ]) {
    expect(markdown).toContain(part);
  }
  await run('report', '--out', 'evidence.html', '--registry', registry.forkless.url);
  expect(read('evidence.html')).toContain('<td>signed and unedited</td>');
  expect(read('evidence.html')).not.toMatch(/verified/i);
  expect(read('evidence.html')).toContain(`<td>${control}</td>`);
  expect(read('evidence.html')).not.toMatch(/<script|<link|src=/);

  await api(revokeWaiver, { params: { ...params, id }, body: {} });
  expect(await findings()).toEqual(['db: file_edited', 'steps: lapsed_waiver']);
});

it('installs what `publish` stored, and carries the reason of a withdrawal to verify and to both clients', async () => {
  const org = await registry.organization('publisher');
  const { url } = registry.forkless;
  const work = org.at(
    writeFiles(tempDir(), {
      'app/main.tf': step('app') + call('inner', 'acme/inner/null', '~> 1.0'),
      'app/terraform.tfstate': 'secret',
      'bad/main.tf': '\n}\n',
    }),
  );
  const forkless = (...args: string[]) => work.run(...args, '--registry', url);
  const publish = (dir: string, version: string) =>
    forkless('publish', dir, '--as', 'ours/app/null', '--version', version);
  expect(await publish('bad', '1.0.0')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('main.tf:2:'),
  });
  expect(await publish('app', 'v1.0.0')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      /terraform.tfstate +state.*Published ours\/app\/null 1.0.0 for publisher: 1 file/s,
    ),
  });

  const app = call('app', 'publisher.forkless.localhost/ours/app/null', '1.0.0');
  const { ws, read, run, verify, findings } = await org.install('terraform', app);
  expect(read('.terraform/modules/app/main.tf')).not.toContain('provisioner');
  await forkless('deprecate', 'ours/app/null@1.0.0', '--reason', 'Move on.');
  expect(await run('verify', '--registry', url)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('warning: ours/app/null 1.0.0 is deprecated: Move on.'),
  });

  const withdrawn = await forkless('withdraw', 'acme/inner/null@1.0.0', '--reason', 'Leaks');
  expect(withdrawn.stdout).toContain('inside ours/app/null 1.0.0');
  expect((await verify()).modules[0].findings).toMatchObject([
    {
      code: 'withdrawn_version',
      message: expect.stringContaining('acme/inner/null 1.0.0 is withdrawn: Leaks.'),
    },
  ]);
  await forkless('reinstate', 'acme/inner/null@1.0.0');
  await forkless('withdraw', 'ours/app/null@1.0.0', '--reason', 'Leaks');
  expect((await forkless('versions', 'ours/app/null')).stdout).toMatch(
    /^1.0.0 +published by .*; withdrawn: Leaks/,
  );
  expect(await findings()).toEqual(['app: withdrawn_version']);

  const files = { 'main.tf': call('app', `${url}/ours/app/null?version=1.0.0`) };
  const tofu = workspace('tofu', { files, netrc: registry.forkless.netrc(org.token) });
  for (const { stderr } of [await ws.run('get', '-update'), await tofu.run('get')])
    expect(stderr.replace(/\s+/g, ' ')).toContain('1.0.0 is withdrawn: Leaks.');
});
