import { appendFileSync } from 'node:fs';
import { approveWaiver, putRuleset, requestWaiver, revokeWaiver } from '@forkless/contracts';
import { call, RULE } from './fixtures/command-line';
import { registryWithModules } from './fixtures/installed-modules';

let registry: Awaited<ReturnType<typeof registryWithModules>>;

beforeAll(async () => {
  registry = await registryWithModules();
});

it('finds a Ruleset that changed, and a build for another organization', async () => {
  const { api, params, install } = await registry.organization('acme');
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
  ]) {
    expect(markdown).toContain(part);
  }
  await run('report', '--out', 'evidence.html');
  expect(read('evidence.html')).toContain(`<td>${control}</td>`);
  expect(read('evidence.html')).not.toMatch(/<script|<link|src=/);

  await api(revokeWaiver, { params: { ...params, id }, body: {} });
  expect(await findings()).toEqual(['db: file_edited', 'steps: lapsed_waiver']);
});
