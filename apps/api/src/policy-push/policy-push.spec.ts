import {
  checkPolicyPush,
  enforceBaseline,
  getBaseline,
  getOwnRule,
  listOwnRules,
  pullPolicy,
  pushPolicy,
  putBaselineDraft,
  putOwnRule,
  putRuleset,
  validateOwnRule,
} from '@forkless/contracts';
import { parse, stringify } from 'yaml';
import { ownControl, ownRule, refusalText } from '../fixtures/policy-data';
import { testApi } from '../fixtures/test-api';

let t;
let org;
let call;

beforeAll(async () => {
  t = await testApi();
});
beforeEach(async () => {
  org = await t.createOrg();
  call = (route, { params, ...input } = {}) =>
    org.api(route, { params: { ...org.params, ...params }, ...input });
});

const push = (body, ifMatch?) => call(pushPolicy, { body, ifMatch });
const check = (body) => call(checkPolicyPush, { body });
const rule = (id, ignored = 'acl') => ({ id, yaml: stringify(ownRule(id, ignored)) });
const using = (...ids) => ({ rules: ids.map((id) => ({ rule: id })) });
const brief = ({ changes }) => changes.map(({ change, kind, id }) => `${change} ${kind} ${id}`);
const events = async () =>
  (await t.db.auditEvent.findMany({ where: { organizationId: org.id }, orderBy: { id: 'asc' } })).filter(
    ({ action }) => !/^(organization|token)/.test(action),
  );

const whole = {
  baseline: { ...using('ours'), controls: ['prefix'] },
  rules: [rule('ours')],
  controls: [{ id: 'prefix', yaml: stringify(ownControl('prefix')) }],
  rulesets: [{ id: 'team', content: using('ours', 'provisioner_remove_blocks') }],
};

it('adds a rule and uses it in one push, audits that, and Enforces nothing', async () => {
  const report = await check(whole);
  expect(report.enforce.changes.map(({ summary }) => summary)).toEqual([
    'Add rule ours',
    'Add control prefix',
  ]);
  expect(await call(pullPolicy)).toMatchObject({ rules: [], rulesets: [] });

  const { etag, ...pushed } = await push(whole);
  expect(pushed).toEqual(report);
  expect(await call(pullPolicy)).toMatchObject({ ...whole, etag });
  expect(await call(getBaseline)).toMatchObject({
    enforced: null,
    problems: [],
    draft_author: org.owner.email,
  });

  const reordered = {
    ...whole,
    rulesets: [{ id: 'team', content: using('provisioner_remove_blocks', 'ours') }],
  };
  expect(await push(reordered, etag)).toMatchObject({ changes: [], etag });
  expect((await events()).map(({ action }) => action)).toEqual([
    'rule.create',
    'control.create',
    'ruleset.create',
    'baseline.save_draft',
    'policy.push',
  ]);
});

it('lists every problem once, and saves nothing', async () => {
  const before = await call(pullPolicy);
  const body = {
    baseline: using('good', 'broken', 'nope'),
    rules: [
      rule('good'),
      {
        id: 'broken',
        yaml: 'title: T\nedits:\n  - match: { resource: a }\n    set: { path: 7, value: b }\n',
      },
      { ...rule('other'), id: 'misnamed' },
      { id: 'nul', yaml: stringify({ ...ownRule('nul', 'acl'), title: '\0' }) },
    ],
    controls: [{ id: 'good', yaml: stringify(ownControl('good')) }],
    rulesets: [{ id: 'a--b', content: using('tags_require_keys') }],
  };
  expect(
    (await check(body)).problems.map(({ kind, id, field, line }) => `${kind} ${id} ${field} ${line}`),
  ).toEqual([
    'rule broken edits[0].set.path 4',
    'rule misnamed id 1',
    'rule nul title 1',
    'control good id 1',
    'ruleset a--b  null',
    'baseline draft rules.2.rule null',
    'ruleset a--b rules.0.params.keys null',
  ]);
  expect(await refusalText(push(body))).toMatch(/^400 rule\.broken\.edits.*line 4/);
  expect(await refusalText(push({ rules: [rule('a'), rule('a')] }))).toMatch(/^400 .*rule 'a' twice/);
  expect([await call(pullPolicy), await events()]).toEqual([before, []]);
});

it('lets one of two pushes from the same start win', async () => {
  const { etag } = await call(pullPolicy);
  const ends = await Promise.allSettled(['a', 'b'].map((id) => push({ rules: [rule(id)] }, etag)));
  expect(ends.map((end) => (end.status === 'rejected' ? end.reason.problem.status : 200)).sort()).toEqual([
    200, 412,
  ]);
  expect((await call(pullPolicy)).rules).toHaveLength(1);
});

it('says what changes at once, and keeps an Enforce from taking a definition unseen', async () => {
  await push({ ...whole, rulesets: [{ id: 'team', content: { ...using('ours'), fix: true } }] });
  const { etag } = await call(enforceBaseline);
  expect(
    (await push({ rules: [{ id: 'ours', yaml: `# Why\n${rule('ours').yaml}` }] })).changes,
  ).toMatchObject([{ change: 'reworded', at_once: null }]);
  expect(
    await push({ rules: [rule('ours', 'tags')], rulesets: [{ id: 'team', content: using('ours') }] }),
  ).toMatchObject({
    changes: [
      { at_once: expect.stringContaining('the ruleset team') },
      { at_once: expect.stringContaining('Every source') },
    ],
    warnings: [expect.stringContaining("may end fixes of the ruleset 'team'")],
    enforce: { changes: [{ summary: 'Use another definition of rule ours' }] },
  });
  expect(await refusalText(call(enforceBaseline, { ifMatch: etag }))).toMatch(/^412/);
});

it('deletes only what it is told to, and nothing that stays in use', async () => {
  await push(whole);
  const ours = { kind: 'rule', id: 'ours' };
  expect((await check({ delete: [ours] })).problems).toMatchObject([
    { kind: 'baseline', field: 'rules.0.rule', message: expect.stringContaining('which this push deletes') },
    { kind: 'ruleset', id: 'team' },
  ]);
  const report = await push({
    baseline: { rules: [], controls: ['ours'] },
    controls: [{ id: 'ours', yaml: stringify(ownControl('ours')) }],
    delete: [ours, { kind: 'ruleset', id: 'team' }, { kind: 'rule', id: 'prefix' }],
  });
  expect(brief(report)).toEqual([
    'removed rule ours',
    'removed ruleset team',
    'added control ours',
    'changed baseline draft',
  ]);
  expect(await call(pullPolicy)).toMatchObject({
    rules: [],
    rulesets: [],
    controls: [{ id: 'ours' }, { id: 'prefix' }],
  });
});

it('answers for what it breaks outside itself, and not for what was broken before', async () => {
  await push({ rules: [rule('ours')] });
  await call(putRuleset, { params: { name: 'kept' }, body: using('ours') });
  await call(putBaselineDraft, { body: using('tags_require_keys') });
  const needy = {
    id: 'ours',
    yaml: stringify({ ...ownRule('ours', '{{ params.path }}'), params: { path: { type: 'path' } } }),
  };
  expect((await check({ rules: [needy] })).problems).toMatchObject([{ kind: 'ruleset', id: 'kept' }]);
  const kept = { id: 'kept', content: { rules: [{ rule: 'ours', params: { path: 'acl' } }] } };
  expect(brief(await push({ rules: [needy], rulesets: [kept] }))).toEqual([
    'changed rule ours',
    'changed ruleset kept',
  ]);
});

it("holds a push to the organization's limits", async () => {
  const rulesets = Array.from({ length: 501 }, (_, index) => ({ id: `r${index}`, content: using() }));
  expect(await refusalText(check({ rulesets }))).toMatch(/^409 .*limited to 500 rulesets/);
  const yaml = '#'.repeat(24 * 2 ** 20);
  await t.db.organizationRule.create({
    data: { organizationId: org.id, ruleId: 'full', definition: ownRule('full', 'acl'), yaml, author: 'A' },
  });
  expect(await refusalText(push({ rules: [rule('more')] }))).toMatch(/^409 .*limited to 24 MiB/);
  expect(
    await refusalText(call(putOwnRule, { params: { id: 'more' }, body: ownRule('more', 'acl') })),
  ).toMatch(/^409 .*limited to 24 MiB/);
});

it('takes a large rule, and keeps it out of brief lists and of the audit log', async () => {
  const value = `<<EOT\n${`${'x'.repeat(99)}\n`.repeat(100)}EOT\n`;
  const edits = Array.from({ length: 30 }, (_, index) => ({
    match: { resource: `a_${index}` },
    set: { path: 'input', value },
  }));
  const yaml = `# ${'-'.repeat(2 ** 20)}\n${stringify({ id: 'fork', title: 'Fork', edits })}`;
  expect((await call(validateOwnRule, { body: { yaml } })).errors).toEqual([]);
  await call(putOwnRule, { params: { id: 'fork' }, body: { yaml } });
  expect(brief(await push({ rules: [{ id: 'fork', yaml: `#${yaml}` }] }))).toEqual(['reworded rule fork']);
  expect(JSON.stringify([await call(listOwnRules, { query: { brief: true } }), await events()])).toMatch(
    /^(?=.*"Fork".*definition_sha256).{0,3000}$/,
  );
  expect(await refusalText(push({ rules: [{ id: 'fork', yaml: yaml.repeat(4) }] }))).toMatch(
    /^400 rules.0.yaml: .*4,194,304 characters/,
  );
});

it.each(['  indented\n\ttab  \r\n\n# no comment\n\n', ' \n'])(
  'gives a rule that came as JSON a text with %j intact',
  async (description) => {
    const params = { id: 'ours' };
    await call(putOwnRule, { params, body: { ...ownRule('ours', 'acl'), description } });
    const { definition, yaml } = await call(getOwnRule, { params });
    expect([definition.description, parse(yaml).description]).toEqual([description, description]);
  },
);
