import {
  deleteOwnControl,
  deleteOwnRule,
  deleteRuleset,
  enforceBaseline,
  getBaseline,
  getOwnControl,
  getOwnRule,
  getSnapshot,
  listAuditEvents,
  listEffectiveControls,
  listOwnControls,
  listOwnRules,
  putBaselineDraft,
  putOwnControl,
  putOwnRule,
  putRuleset,
  resolveCalls,
  validateOwnControl,
} from '@forkless/contracts';
import { parse, stringify } from 'yaml';
import { ownControl, ownRule, refusalText } from '../fixtures/policy-data';
import { testApi } from '../fixtures/test-api';

let t;
let org;

const callAs =
  ({ api, params: own }) =>
  (route, { params, ...input } = {}) =>
    api(route, { params: { ...own, ...params }, ...input });
const call = (route, input?) => callAs(org)(route, input);
const params = { id: 'ours' };
const save = (body, ifMatch?) => call(putOwnControl, { params, body, ifMatch });
const draft = (config) => call(putBaselineDraft, { body: { rules: [], ...config } });
const download = async (more = {}) =>
  (
    await call(resolveCalls, {
      body: { calls: [{ host: 'registry', module: 'a/b/c', version: '1.0.0', ...more }] },
    })
  ).calls[0];
const remedied = (name) => ({
  ...ownControl('ours'),
  replaces: { aws_s3_bucket: ['bucket'] },
  remedy: {
    summary: 'Names it.',
    cost: 'Nothing much.',
    params: { [name]: { type: 'string' } },
    edits: [{ set: { path: 'bucket', value: `{{ params.${name} }}` } }],
  },
});

beforeAll(async () => (t = await testApi()));
beforeEach(async () => (org = await t.createOrg()));

it('saves JSON and YAML alike, keeps the cases in the text, and audits each change', async () => {
  const control = ownControl('ours');
  const body = { ...control, checks: [{ ...control.checks[0], pass: { bucket: 'acme-a' }, fail: {} }] };
  const first = await save(body);
  expect(parse(first.yaml)).toEqual(body);
  const yaml = `# Ours\n${first.yaml}`;
  expect(await save({ yaml }, first.etag)).toMatchObject({
    definition: first.definition,
    yaml,
    severity: 'low',
  });
  expect(await refusalText(save(body, first.etag))).toMatch(/^412/);
  expect((await call(listOwnControls)).items).toMatchObject([{ id: 'ours', yaml }]);
  await call(deleteOwnControl, { params });
  expect((await call(listAuditEvents)).items.slice(0, 3).map(({ action }) => action)).toEqual([
    'control.delete',
    'control.update',
    'control.create',
  ]);
});

it('tells the line and field of an error', async () => {
  const yaml = stringify(ownControl('ours')).replace('path: bucket', 'path: name');
  expect(await call(validateOwnControl, { body: { yaml } })).toMatchObject({
    definition: null,
    errors: [{ line: 11, field: 'checks[0].require.path' }],
  });
  expect(await refusalText(save({ yaml }))).toMatch(/^400 checks\[0]\.require\.path: .*line 11/);
});

it('never shares an id with a rule or a built-in control', async () => {
  for (const id of ['s3_bucket_logging_enabled', 'lifecycle_ignore_tags'])
    expect(await refusalText(call(putOwnControl, { params: { id }, body: ownControl(id) }))).toMatch(
      /^400 id: A built-in/,
    );
  const saveRule = () => call(putOwnRule, { params, body: ownRule('ours', 'acl') });
  await saveRule();
  expect(await refusalText(save(ownControl('ours')))).toMatch(/^400 id: A rule of your organization/);
  expect(await refusalText(call(deleteOwnControl, { params }))).toMatch(/^404/);
  await call(deleteOwnRule, { params });
  await save(ownControl('ours'));
  expect(await refusalText(saveRule())).toMatch(/^400 id: A control of your organization/);
  expect(await refusalText(call(getOwnRule, { params }))).toMatch(/^404/);
  expect((await call(listOwnRules)).items).toEqual([]);
});

it('is unknown to another organization', async () => {
  await save(ownControl('ours'));
  const other = callAs(await t.createOrg());
  expect((await other(listOwnControls)).items).toEqual([]);
  const baseline = { rules: [], controls: ['ours'] };
  expect(await refusalText(other(listEffectiveControls, { body: { baseline } }))).toMatch(
    /^400 .*Unknown control 'ours'/,
  );
});

it('is frozen by a snapshot, which outlives an edit and a deletion', async () => {
  const { definition } = await save(ownControl('ours'));
  await draft({ controls: ['ours'] });
  const { etag } = await call(enforceBaseline, { body: {} });
  const served = await download();

  await save(ownControl('ours', 'other-'));
  expect(await refusalText(call(enforceBaseline, { body: {}, ifMatch: etag }))).toMatch(/^412/);
  expect((await call(getBaseline)).changes).toMatchObject([
    { kind: 'control', id: 'ours', change: 'changed' },
  ]);
  expect(await refusalText(call(deleteOwnControl, { params }))).toMatch(/^409 .*draft/);
  await draft({});
  await call(deleteOwnControl, { params });

  expect(await download()).toEqual(served);
  expect((await download({ disable: ['ours'] })).refusal).toMatch(/The Baseline requires 'ours'/);
  expect((await call(getSnapshot, { params: { number: '1' } })).control_definitions).toEqual([definition]);
  expect(await refusalText(call(putOwnRule, { params, body: ownRule('ours', 'acl') }))).toMatch(
    /^400 id: A control/,
  );
});

it('is neither broken nor deleted under a ruleset', async () => {
  await save(remedied('name'));
  const body = { rules: [], control_overrides: [{ controls: ['ours'], params: { name: 'acme-a' } }] };
  await call(putRuleset, { params: { name: 'team' }, body });
  expect(await refusalText(save(remedied('other')))).toMatch(/^409 This would break the ruleset 'team'/);
  expect(await refusalText(call(deleteOwnControl, { params }))).toMatch(/^409 .*ruleset 'team'/);
  await call(deleteRuleset, { params: { name: 'team' } });
  await call(deleteOwnControl, { params });
  expect(await refusalText(call(getOwnControl, { params }))).toMatch(/^404/);
});

it('is limited in number', async () => {
  const rows = Array.from({ length: 200 }, (_, index) => `c${index}`).map((ruleId) => ({
    organizationId: org.id,
    kind: 'control',
    ruleId,
    definition: ownControl(ruleId),
    author: 'a',
  }));
  await t.db.organizationRule.createMany({ data: rows });
  expect(await refusalText(save(ownControl('ours')))).toMatch(/^409 .*200 own controls/);
});

it('gets its effective settings from overrides, by severity, module and team', async () => {
  await save(remedied('name'));
  const baseline = {
    rules: [],
    controls: ['ours'],
    fix: true,
    control_overrides: [
      { severities: ['low'], modules: ['acme/*'], mode: 'warn' },
      { controls: ['ours'], teams: ['data-*'], params: { name: 'acme-a' } },
    ],
  };
  const effective = async (more) =>
    (await call(listEffectiveControls, { body: { baseline, ...more } })).items;
  expect(await effective({})).toMatchObject([
    {
      id: 'ours',
      mode: 'block',
      fix: false,
      missing_params: ['name'],
      cost: 'Nothing much.',
      new_only: true,
    },
  ]);
  expect(await effective({ module: 'acme/a/aws', teams: ['data-lake'] })).toMatchObject([
    { mode: 'warn', fix: true, missing_params: [] },
  ]);
  expect(await effective({ ruleset: { rules: [], control_mode: 'warn' } })).toMatchObject([
    { mode: 'block', overruled: ['mode'] },
  ]);
  expect(await effective({ framework: 'soc2' })).toContainEqual(
    expect.objectContaining({
      id: 'rds_db_cluster_encryption_at_rest_enabled',
      mode: 'warn',
      joined: true,
      our_mapping: true,
    }),
  );
});
