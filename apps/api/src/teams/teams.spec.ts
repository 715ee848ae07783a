import * as routes from '@forkless/contracts';
import { fakeRegistry } from '@forkless/testing';
import { refusalText } from '../fixtures/policy-data';
import { testApi } from '../fixtures/test-api';
import { seedDownloads } from '../records/fixtures/seed-records';

const MODULE = 'acme/net/aws';
const CONTROL = 's3_bucket_logging_enabled';
let t;
let second;
let org;
let member;

beforeAll(async () => {
  const upstream = await fakeRegistry({ [MODULE]: { '1.0.0': { 'main.tf': '' } } });
  t = await testApi({ FORKLESS_UPSTREAM: upstream.url });
  second = await testApi(t.env);
});
beforeEach(async () => {
  org = await t.createOrg();
  member = await org.addMember('member');
  for (const name of ['data', 'web']) await call(routes.createTeam, { name });
});

const call = (route, body?, params = {}, who = org) =>
  who.api(route, { params: { ...org.params, ...params }, body });
const assign = (teams, who = org) => call(routes.putMemberTeams, { teams }, { user_id: member.id }, who);
const remove = (name) => call(routes.deleteTeam, undefined, { name });
const teamsOf = async ({ token }) => (await t.client(token)(routes.getCurrentToken, {})).teams;
const serviceToken = (teams) => call(routes.createToken, { name: 'ci', kind: 'service', teams });
const waive = (teams) =>
  call(routes.requestWaiver, {
    target: CONTROL,
    modules: [MODULE],
    teams,
    reason: 'Logs',
    expires_at: '2999-01-01',
  });
const draft = (more = {}) => call(routes.putBaselineDraft, { rules: [], controls: [CONTROL], ...more });
const warningFor = (...teams) => ({ control_overrides: [{ teams, mode: 'warn' }] });

async function enforceWithWaiverFor(team) {
  await draft();
  await call(routes.enforceBaseline);
  await call(routes.approveWaiver, {}, { id: (await waive([team])).id });
}

it('gives teams to members and service tokens, and audits each change', async () => {
  const personal = await call(routes.createToken, { name: 'laptop' }, {}, member);
  expect(await teamsOf(personal)).toEqual([]);
  expect(await assign([' WEB', 'data', 'web'])).toEqual({ teams: ['data', 'web'] });
  expect(await teamsOf(personal)).toEqual(['data', 'web']);

  const service = await serviceToken(['web']);
  expect([service.teams, personal.teams]).toEqual([['web'], null]);
  await call(routes.putTokenTeams, { teams: ['data'] }, { id: service.id });
  expect((await call(routes.listTeams)).items).toMatchObject([
    { name: 'data', members: 1, service_tokens: 1 },
    { name: 'web', members: 1, service_tokens: 0 },
  ]);

  await remove('DATA');
  await call(routes.createTeam, { name: 'data' });
  expect([await teamsOf(personal), await teamsOf(service)]).toEqual([['web'], []]);
  expect((await call(routes.listMembers)).items[0].teams).toEqual(['web']);
  expect((await call(routes.listAuditEvents)).items.slice(0, 5)).toMatchObject([
    { action: 'team.create', target: 'data' },
    { action: 'team.delete', target: 'data', details: { members: 1, service_tokens: 1 } },
    { action: 'token.assign_teams', target: 'ci', details: { from: ['web'], to: ['data'] } },
    { action: 'token.create', details: { teams: ['web'] } },
    { action: 'member.assign_teams', target: member.email, details: { from: [], to: ['data', 'web'] } },
  ]);
});

it('lets nobody take a team through a token or an invitation', async () => {
  const { id } = await org.createToken(['download'], member.id);
  const make = (body) => call(routes.createToken, { name: 'mine', teams: ['data'], ...body }, {}, member);
  expect(await refusalText(assign(['data'], member))).toMatch(/^403/);
  expect(await refusalText(make({}))).toMatch(/^400 teams: A personal token has its maker's/);
  expect(await refusalText(make({ kind: 'service' }))).toMatch(/^403 .*org:admin/);
  expect(await refusalText(call(routes.putTokenTeams, { teams: ['data'] }, { id }))).toMatch(
    /^409 A personal/,
  );
  const invitation = { email: 'new@example.com', teams: ['data'] };
  expect(await refusalText(call(routes.createInvitation, invitation))).toMatch(/^400 teams: is not a known/);

  await call(routes.putMemberTeams, { teams: ['data'] }, { user_id: org.owner.id });
  expect(await teamsOf(await serviceToken(undefined))).toEqual([]);
});

it('refuses a bad or taken name, and a team that this organization lacks', async () => {
  const other = await t.createOrg();
  await other.api(routes.createTeam, { params: other.params, body: { name: 'theirs' } });
  expect(await refusalText(call(routes.createTeam, { name: 'Data' }))).toMatch(/^409 There is a team 'data'/);
  expect(await refusalText(call(routes.createTeam, { name: 'a*' }))).toMatch(/^400 name: must be letters/);
  expect(await refusalText(assign(['dta']))).toBe("400 teams: Unknown team 'dta'. Did you mean 'data'?");
  expect(await refusalText(serviceToken(['theirs']))).toMatch(/^400 teams: Unknown team 'theirs'/);
});

it('obeys a change at the next download on another process, and records the teams', async () => {
  await enforceWithWaiverFor('storage');
  const service = await serviceToken([]);
  const personal = await org.createToken(['download'], member.id);
  // The refusal names the teams that policy was given.
  const teamsSeen = async ({ token }) => {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(`${second.url}/${MODULE}?disable=${CONTROL}`, { headers });
    return /you are in ([^.]*)/.exec(await response.text())[1];
  };
  for (const teams of [[], ['data'], ['data', 'web'], []]) {
    await assign(teams);
    expect(await teamsSeen(personal)).toBe(teams.join(', ') || 'no team');
    await call(routes.putTokenTeams, { teams }, { id: service.id });
    expect(await teamsSeen(service)).toBe(teams.join(', ') || 'no team');
    expect((await call(routes.listDownloads)).items.slice(0, 2)).toMatchObject([{ teams }, { teams }]);
  }
});

it("gives verify and a member's preview the caller's teams", async () => {
  await enforceWithWaiverFor('data');
  const { token } = await org.createToken(['download'], member.id);
  const asked = { module: MODULE, version: '1.0.0', disable: [CONTROL] };
  const resolve = () =>
    call(routes.resolveCalls, { calls: [{ host: 'registry', ...asked }] }, {}, { api: second.client(token) });
  const preview = () => call(routes.startOrgPreview, { ...asked, baseline: 'enforced' }, {}, member);

  expect((await resolve()).calls[0].refusal).toMatch(/only for the team data/);
  expect(await refusalText(preview())).toMatch(/only for the team data/);
  await assign(['data']);
  expect((await resolve()).calls[0].refusal).toBeNull();
  expect((await preview()).sources.url.source).toContain(`disable=${CONTROL}`);
});

it('replays downloads for each set of teams that policy tells apart', async () => {
  await enforceWithWaiverFor('data');
  const [moved, unselected] = [await serviceToken(['data']), await serviceToken(['web'])];
  const rows = [
    { tokenId: moved.id },
    { teams: ['data', 'web'] },
    { tokenId: unselected.id, teams: ['data'] },
  ];
  await seedDownloads(
    t.db,
    org.id,
    rows.map((row) => ({ ...row, request: `disable=${CONTROL}` })),
  );
  const { items } = await call(routes.startImpactReport);
  expect(items.map(({ teams, downloads, status }) => [teams, downloads, status])).toEqual([
    [['data'], 2, 'pending'],
    [undefined, 1, 'already_refused'],
  ]);
  expect(items[0].id).not.toBe(items[1].id);
});

it('keeps a team that a Baseline, ruleset or open waiver names', async () => {
  await draft(warningFor('data'));
  await call(routes.enforceBaseline);
  await call(routes.putRuleset, { rules: [], ...warningFor('data') }, { name: 'soft' });
  const { id } = await waive(['data']);
  expect(await refusalText(remove('data'))).toContain(
    `409 The team 'data' is used by the Enforced Baseline, the draft, the ruleset 'soft', a waiver for '${CONTROL}', so`,
  );
  await draft();
  await call(routes.enforceBaseline);
  await call(routes.deleteRuleset, undefined, { name: 'soft' });
  await call(routes.revokeWaiver, {}, { id });
  await remove('data');
  expect((await call(routes.listTeams)).items).toMatchObject([{ name: 'web' }]);
});

it('keeps a team that a glob matches, until it is empty', async () => {
  await draft(warningFor('d*'));
  await assign(['data']);
  expect(await refusalText(remove('data'))).toMatch(/^409 .*the draft.*take everyone out of the team/);
  await assign([]);
  await remove('data');
});

it('warns of an override for no team, and rolls back to none for a deleted team', async () => {
  expect((await draft(warningFor('data', 'wbe'))).warnings).toEqual([
    expect.stringMatching(/'wbe', but there is no/),
  ]);
  await call(routes.enforceBaseline);
  await draft();
  await call(routes.enforceBaseline);
  await remove('data');
  const rollBack = () => call(routes.rollBackBaseline, { snapshot: 1 });
  expect(await refusalText(rollBack())).toMatch(/^409 .*the team 'data', which was deleted since/);
  await call(routes.createTeam, { name: 'data' });
  expect((await rollBack()).enforced.number).toBe(3);
});
