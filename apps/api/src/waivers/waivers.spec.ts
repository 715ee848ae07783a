import {
  approveWaiver,
  createToken,
  enforceBaseline,
  getWaiver,
  getWaiverSettings,
  listAuditEvents,
  listWaivers,
  putBaselineDraft,
  rejectWaiver,
  requestWaiver,
  resolveCalls,
  revokeWaiver,
  updateWaiverSettings,
} from '@forkless/contracts';
import { waitFor } from '@forkless/testing';
import { refusalText } from '../fixtures/policy-data';
import { testApi } from '../fixtures/test-api';

const RULE = 'lifecycle_prevent_destroy_data';
let t;
let org;
let member;

beforeAll(async () => {
  t = await testApi();
});
beforeEach(async () => {
  org = await t.createOrg();
  member = await org.addMember('member');
});

const ask = (changes = {}, who = member) =>
  who.api(requestWaiver, {
    params: org.params,
    body: { target: RULE, modules: ['Acme/DB/aws'], reason: 'Rebuild', expires_at: '2999-01-31', ...changes },
  });
const decide = (route, { id }, who = org, body = {}) =>
  who.api(route, { params: { ...org.params, id }, body });
const idsWith = async (status) =>
  (await org.api(listWaivers, { params: org.params, query: { status } })).items.map(({ id }) => id);

it('goes from request to decision once', async () => {
  const waiver = await ask({ target: 'pofix/prevent_destroy_data' });
  expect(waiver).toMatchObject({
    target: RULE,
    kind: 'rule',
    status: 'pending',
    modules: ['acme/db/aws'],
    expires_at: '2999-01-31T23:59:59.000Z',
    requested_by: member.email,
  });
  expect(await refusalText(decide(approveWaiver, waiver, member))).toMatch(/^403/);
  expect(await decide(rejectWaiver, waiver, org, { note: 'No' })).toMatchObject({
    status: 'rejected',
    decided_by: org.owner.email,
    decision_note: 'No',
  });
  expect(await refusalText(decide(approveWaiver, waiver))).toMatch(/^409 The waiver is rejected/);
  expect([await idsWith('rejected'), await idsWith('pending')]).toEqual([[waiver.id], []]);
});

it('lets a member withdraw their own waiver only', async () => {
  expect(await refusalText(decide(revokeWaiver, await ask({}, org), member))).toMatch(/^403/);
  expect((await decide(revokeWaiver, await ask(), member)).status).toBe('revoked');
});

it('tells whoever rejects too late who approved, and how to end the waiver', async () => {
  const waiver = await ask();
  const admin = await org.addMember('admin');
  await decide(approveWaiver, waiver, admin);
  expect(await refusalText(decide(rejectWaiver, waiver))).toBe(
    `409 The waiver is approved, so it cannot be rejected. ${admin.email} approved it, and it is in force. To end it, revoke it.`,
  );
});

it('keeps who approved a waiver that is revoked', async () => {
  const waiver = await ask();
  const admin = await org.addMember('admin');
  const { decided_at } = await decide(approveWaiver, waiver, admin, { note: 'Fine' });
  expect(await decide(revokeWaiver, waiver, org, { note: 'Over' })).toMatchObject({
    decided_by: admin.email,
    decided_at,
    decision_note: 'Fine',
    revoked_by: org.owner.email,
    revoked_at: expect.any(String),
    revocation_note: 'Over',
  });
});

it("hides another organization's waiver", async () => {
  const { id } = await ask();
  const other = await t.createOrg();
  for (const route of [getWaiver, approveWaiver, revokeWaiver]) {
    expect(await refusalText(other.api(route, { params: { ...other.params, id } }))).toMatch(/^404/);
  }
});

it.each([
  [{ target: 'lifecycle_prevent_destroy' }, /^400 target: Unknown rule or control/],
  [{ expires_at: '2001-01-01' }, /^400 expires_at: must be in the future/],
  [{ expires_at: 'tomorrow' }, /^400 expires_at/],
  [{ reason: ' ' }, /^400 reason/],
  [{ modules: [] }, /^400 modules/],
])('refuses %j', async (changes, expected) => {
  expect(await refusalText(ask(changes))).toMatch(expected);
});

it('tells a download-only token what a call gets, until the waiver lapses by the clock', async () => {
  await org.api(putBaselineDraft, { params: org.params, body: { rules: [{ rule: RULE }] } });
  const { enforced } = await org.api(enforceBaseline, { params: org.params });
  const { api } = await org.createToken(['download']);
  const plain = { host: 'registry.forkless.localhost', module: 'acme/db/aws', version: '1.0.0' };
  const resolve = () =>
    api(resolveCalls, { params: org.params, body: { calls: [plain, { ...plain, disable: [RULE] }] } });

  const waiver = await ask();
  const before = await resolve();
  expect(before).toMatchObject({ snapshot: { id: enforced.id, number: 1 }, waivers: [] });
  expect(before.calls[1].refusal).toMatch(/no approved waiver/);

  await decide(approveWaiver, waiver);
  const { waivers, calls } = await resolve();
  expect(waivers).toMatchObject([{ id: waiver.id }]);
  expect(calls[0]).toEqual(before.calls[0]);
  expect(calls[1]).toEqual({ rules_hash: expect.not.stringMatching(calls[0].rules_hash), refusal: null });

  await t.db.waiver.update({ where: { id: waiver.id }, data: { expiresAt: new Date(Date.now() + 700) } });
  await ask();
  await waitFor(async () => (await resolve()).calls[1].refusal?.includes('expired on'));
  expect([await idsWith('expired'), await idsWith('approved')]).toEqual([[waiver.id], []]);
});

describe('a narrowed waiver', () => {
  const target = 's3_bucket_logging_enabled';
  const where = { path: 'bucket', in: ['logs'] };

  it('keeps its teams and its condition, in the audit log too', async () => {
    const scope = { teams: ['data-*'], where };
    const waiver = await ask({ target, teams: [' Data-* '], where });
    expect(await decide(approveWaiver, waiver)).toMatchObject(scope);
    const { items } = await org.api(listAuditEvents, { params: org.params, query: { action: 'waiver' } });
    expect(items).toMatchObject([{ details: scope }, { details: scope }]);
    expect(await ask()).toMatchObject({ teams: null, where: null });
  });

  it('says what it undoes of a fix, while it is open', async () => {
    const waiver = await ask({ target: 's3_bucket_versioning_enabled', where });
    const warningUnder = async (settings) => {
      await org.api(putBaselineDraft, {
        params: org.params,
        body: { rules: [], frameworks: ['soc2'], ...settings },
      });
      await org.api(enforceBaseline, { params: org.params });
      return (await org.api(getWaiver, { params: { ...org.params, id: waiver.id } })).fix_warning;
    };
    const fixing = (id) => ({ control_overrides: [{ controls: [id], fix: true }] });
    expect(await warningUnder(fixing('s3_bucket_enforces_ssl'))).toBeNull();
    expect(await warningUnder(fixing(waiver.target))).toMatch(/^The Baseline fixes this control/);
    expect(await warningUnder({ fix: true })).toContain(
      'deletes each aws_s3_bucket_versioning that the fix added',
    );
    expect((await decide(rejectWaiver, waiver)).fix_warning).toBeNull();
  });

  it.each([
    [{ teams: [] }, /^400 teams: needs at least one/],
    [{ teams: ['a b'] }, /^400 teams.0: Use a team's name/],
    [{ where }, /^400 where: Only a control can be waived for some resources/],
    [{ target, where: {} }, /^400 where/],
    [
      {
        target,
        where: Array(25)
          .fill()
          .reduce((not) => ({ not }), where),
      },
      /^400 where: .*nested too deeply/,
    ],
    [{ target, where: 'logs' }, /^400 where/],
    [
      { target, where: { not: { ...where, path: 'bukcet' } } },
      /^400 where.not.path: .*no argument or block 'bukcet'/,
    ],
  ])('is refused in case %#', async (changes, expected) => {
    expect(await refusalText(ask(changes))).toMatch(expected);
  });
});

describe("an organization's settings", () => {
  const set = (body) => org.api(updateWaiverSettings, { params: org.params, body });
  const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

  async function tokenOf(person, kind) {
    const body = {
      name: 'bot',
      kind,
      scopes: ['waivers:request', 'policy:write', 'tokens:own', 'org:admin'],
    };
    return { api: t.client((await person.api(createToken, { params: org.params, body })).token) };
  }

  it('change one at a time, and are audited', async () => {
    const none = { require_second_approver: false, max_days: null };
    expect(await member.api(getWaiverSettings, org)).toEqual({ ...none, last_day: null });
    await set({ max_days: 30 });
    const both = { require_second_approver: true, max_days: 30 };
    expect(await set({ require_second_approver: true })).toEqual({ ...both, last_day: inDays(30) });
    expect(await set({ max_days: null })).toMatchObject({ ...both, max_days: null });
    expect(await refusalText(set({ max_days: 0 }))).toMatch(/^400 max_days/);
    const query = { action: 'waiver_settings.update' };
    const { items } = await org.api(listAuditEvents, { params: org.params, query });
    expect(items.at(-1).details).toEqual({ from: none, to: { ...none, max_days: 30 } });
  });

  it('can keep a requester, and every token of theirs, from approving', async () => {
    const admin = await org.addMember('admin');
    const service = await tokenOf(admin, 'service');
    const guises = [admin, await tokenOf(admin, 'personal'), service, await tokenOf(service, 'service')];
    expect((await decide(approveWaiver, await ask({}, admin), admin)).status).toBe('approved');
    const pending = await Promise.all(guises.map((who) => ask({}, who)));

    await set({ require_second_approver: true });
    for (const waiver of pending) {
      for (const who of guises)
        expect(await refusalText(decide(approveWaiver, waiver, who))).toMatch(/^403 .*ask another admin/);
      await decide(approveWaiver, waiver);
    }
    expect(await idsWith('approved')).toHaveLength(5);
  });

  it('can limit the length of new and pending waivers, and leave approved ones', async () => {
    const [pending, approved] = [await ask(), await decide(approveWaiver, await ask())];
    await set({ max_days: 30 });
    const limit = `This organization limits a waiver to 30 days, so it must end by ${inDays(30)}.`;
    expect(await refusalText(ask({ expires_at: inDays(31) }))).toBe(`400 expires_at: ${limit}`);
    expect(await refusalText(decide(approveWaiver, pending))).toContain(`409 ${limit} Reject this one`);
    const longest = await decide(approveWaiver, await ask({ expires_at: inDays(30) }));
    expect(await idsWith('approved')).toEqual([longest.id, approved.id]);
    expect((await decide(rejectWaiver, pending)).status).toBe('rejected');
  });
});
