import {
  approveWaiver,
  enforceBaseline,
  getWaiver,
  listWaivers,
  putBaselineDraft,
  rejectWaiver,
  requestWaiver,
  resolveCalls,
  revokeWaiver,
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
