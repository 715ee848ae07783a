import {
  checkBaselineDraft,
  deleteOwnRule,
  diffBaseline,
  enforceBaseline,
  getBaseline,
  getSnapshot,
  listSnapshots,
  putBaselineDraft,
  putOwnRule,
  rollBackBaseline,
  stopBaseline,
} from '@forkless/contracts';
import { ownRule, refusalText } from '../fixtures/policy-data';
import { testApi } from '../fixtures/test-api';

const PROTECT = { rule: 'lifecycle_prevent_destroy_data' };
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

const save = (body, ifMatch) => call(putBaselineDraft, { body, ifMatch });
const actions = async () =>
  (await t.db.auditEvent.findMany({ where: { organizationId: org.id }, orderBy: { id: 'asc' } }))
    .map(({ action }) => action)
    .filter((action) => action.startsWith('baseline'));

it('keeps a numbered history through Enforce, roll back and stop', async () => {
  expect(await call(getBaseline)).toMatchObject({
    enforced: null,
    draft: { rules: [], caller_rules: 'none' },
  });
  const saved = await save({ rules: [PROTECT] });
  expect(saved).toMatchObject({ enforced: null, changes: [{ summary: `Add rule ${PROTECT.rule}` }] });
  expect(await call(enforceBaseline, { body: { note: 'First' }, ifMatch: saved.etag })).toMatchObject({
    enforced: { number: 1, note: 'First', author: org.owner.email },
    changes: [],
  });
  await save({ rules: [], frameworks: ['SOC2'] });
  await call(enforceBaseline);
  const { changes } = await call(diffBaseline, { query: { from: '1', to: '2' } });
  expect(changes.map(({ summary }) => summary)).toEqual([
    `Remove rule ${PROTECT.rule}`,
    'Add framework soc2',
  ]);

  expect(await call(rollBackBaseline, { body: { snapshot: 1 } })).toMatchObject({
    enforced: { number: 3, restored_from: 1, config: { rules: [PROTECT] } },
    draft: { frameworks: ['soc2'] },
  });
  const first = await call(listSnapshots, { query: { limit: 2 } });
  const rest = await call(listSnapshots, { query: { cursor: first.next_cursor } });
  expect([...first.items, ...rest.items].map(({ number, enforced }) => [number, enforced])).toEqual([
    [3, true],
    [2, false],
    [1, false],
  ]);
  expect((await call(stopBaseline)).enforced).toBeNull();
  expect(await refusalText(call(stopBaseline))).toMatch(/^409/);
  expect(await refusalText(call(rollBackBaseline, { body: { snapshot: 9 } }))).toMatch(/^404/);
  expect(await actions()).toEqual(
    ['save_draft', 'enforce', 'save_draft', 'enforce', 'roll_back', 'stop'].map((verb) => `baseline.${verb}`),
  );
});

it('says of each snapshot who stopped enforcing it, and why', async () => {
  const other = await t.createOrg();
  for (const route of [enforceBaseline, enforceBaseline, stopBaseline])
    await other.api(route, { params: other.params });
  await call(enforceBaseline);
  await call(stopBaseline, { body: { note: 'An incident' } });
  await call(enforceBaseline);
  const stopped = { author: org.owner.email, note: 'An incident', created_at: expect.any(String) };
  expect((await call(listSnapshots)).items.map((snapshot) => snapshot.stopped)).toEqual([null, stopped]);
  expect((await call(getSnapshot, { params: { number: '1' } })).stopped).toEqual(stopped);
});

it.each([
  [{ rules: [{ ...PROTECT, modules: [] }] }, /^400 rules\.0\.modules: needs at least one value$/],
  [{ rules: [{ rule: 'lifecycle_ignore_tag' }] }, /^400 rules\.0\.rule: .*'lifecycle_ignore_tags'/],
  [{ rules: [{ rule: 'lifecycle_ignore_tags', params: { keys: 7 } }] }, /^400 rules\.0\.params\.keys/],
  [{ rules: [{ ...PROTECT, modules: ['acme/db'] }] }, /^400 rules\.0\.modules\.0: This matches no module/],
  [{ rules: [], frameworks: ['soc3'] }, /^400 frameworks\.0: .*'soc2'/],
  [{ rules: [], control_mode: 'off' }, /^400 control_mode: must be one of block, warn/],
  [
    { rules: [], control_overrides: [{ params: { log_bucket: 7 } }] },
    /^400 control_overrides\.0\.params\.log_bucket: .*a string/,
  ],
  [{ rules: [], caller_rules: 'all' }, /^400 caller_rules/],
  [{ rules: [], allowed_modules: [{ module: '*', versions: 'new' }] }, /^400 allowed_modules\.0\.versions/],
  [{ rules: [], framework: [] }, /^400 framework: is not a known field/],
])('refuses the draft %j, and writes nothing', async (body, expected) => {
  expect(await refusalText(save(body))).toMatch(expected);
  expect(await call(getBaseline)).toMatchObject({ etag: '"0"', draft_author: null });
  expect(await actions()).toEqual([]);
});

it.each([
  ['conflict', [PROTECT, { rule: 'lifecycle_allow_destroy' }]],
  ['missing_parameter', [{ rule: 'tags_require_keys' }]],
])('saves a draft with a %s, but does not Enforce it', async (kind, rules) => {
  expect((await call(checkBaselineDraft, { body: { rules } })).problems).toMatchObject([{ kind }]);
  expect((await save({ rules })).problems).toMatchObject([{ kind }]);
  expect(await refusalText(call(enforceBaseline))).toMatch(/^400 rules\.\d/);
  expect((await call(listSnapshots)).items).toEqual([]);
});

it('lets one of two admins with the same ETag win', async () => {
  const { etag } = await call(getBaseline);
  const results = await Promise.allSettled([save({ rules: [PROTECT] }, etag), save({ rules: [] }, etag)]);
  expect(results.map((result) => result.reason?.problem.status ?? 200).sort()).toEqual([200, 412]);
  expect(await refusalText(call(enforceBaseline, { ifMatch: etag }))).toMatch(/^412/);
  const { etag: now } = await call(getBaseline);
  await call(enforceBaseline, { ifMatch: `W/${now}` });
});

it('numbers simultaneous Enforces one after another', async () => {
  const states = await Promise.all([1, 2, 3, 4].map(() => call(enforceBaseline)));
  expect(states.map(({ enforced }) => enforced.number).sort()).toEqual([1, 2, 3, 4]);
});

it("freezes an own rule's definition, and makes an edit of it stale the ETag", async () => {
  const params = { id: 'ours' };
  await call(putOwnRule, { params, body: ownRule('ours', 'acl') });
  await save({ rules: [{ rule: 'ours' }] });
  const { etag } = await call(enforceBaseline);
  await call(putOwnRule, { params, body: ownRule('ours', 'policy') });

  expect(await refusalText(call(enforceBaseline, { ifMatch: etag }))).toMatch(/^412/);
  expect((await call(getBaseline)).changes).toMatchObject([{ kind: 'rule_definition', id: 'ours' }]);
  expect(await refusalText(call(deleteOwnRule, { params }))).toMatch(/^409 .*draft/);
  await save({ rules: [] });
  await call(deleteOwnRule, { params });
  expect((await call(getSnapshot, { params: { number: '1' } })).definitions).toMatchObject([
    ownRule('ours', 'acl'),
  ]);
});
