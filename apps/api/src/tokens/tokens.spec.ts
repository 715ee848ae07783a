import { createHash } from 'node:crypto';
import * as routes from '@forkless/contracts';
import { waitFor } from '@forkless/testing';
import { TokenAuthenticator } from '../core';
import { refusalOf, statusOf } from '../fixtures/refusal-of';
import { type TestApi, testApi, type TestOrg } from '../fixtures/test-api';

let t: TestApi;
let org: TestOrg;
const make = (body: object = {}, api = org.api) =>
  api(routes.createToken, { params: org.params, body: { name: 'ci', ...body } });
const whoIs = ({ token }: { token: string }, on = t) => on.client(token)(routes.getCurrentToken, {});
const revoke = (id: string, api = org.api) => api(routes.revokeToken, { params: { ...org.params, id } });
const inMs = (ms: number) => new Date(Date.now() + ms).toISOString();

function moveClock(ms: number) {
  const later = Date.now() + ms;
  jest.spyOn(Date, 'now').mockReturnValue(later);
}

beforeAll(async () => void (t = await testApi()));
beforeEach(async () => void (org = await t.createOrg()));
afterEach(() => jest.restoreAllMocks());

describe('access tokens', () => {
  it('are prefixed, for download only by default, shown once and stored hashed', async () => {
    const made = await make();
    expect(made.token).toMatch(/^fkl_[0-9a-f]{48}$/);
    expect(await whoIs(made)).toMatchObject({
      organization: { slug: org.slug },
      scopes: ['download'],
      kind: 'personal',
    });
    const kept = [
      await org.api(routes.listTokens, org),
      await t.db.accessToken.findMany(),
      await t.db.auditEvent.findMany(),
    ];
    expect(JSON.stringify(kept)).toContain(made.id);
    expect(JSON.stringify(kept)).not.toContain(made.token.slice(10));
    await waitFor(async () => (await org.api(routes.listTokens, org)).items[0].last_used_at);
  });

  it('are read as Bearer and as Basic, from memory after the first time', async () => {
    const { id, token } = await make();
    const tokens = t.app.get(TokenAuthenticator);
    const basic = (pair: string) => `Basic ${Buffer.from(pair).toString('base64')}`;
    moveClock(0);
    for (const header of [
      `Bearer ${token}`,
      `bearer  ${token}`,
      basic(`any:${token}`),
      basic(`:${token}\r`),
    ]) {
      const first = await tokens.authenticate(header);
      expect(first).toMatchObject({ token: { id } });
      expect(await tokens.authenticate(header)).toBe(first);
    }
    for (const header of [
      'Bearer',
      'Basic !',
      `Digest ${token}`,
      `Bearer ${token}0`,
      `Bearer ${(await t.createUser()).token}`,
    ]) {
      expect(await tokens.authenticate(header)).toBe('unknown');
    }
  });

  it('stop on another process within 2 s of revocation or removal', async () => {
    const other = await testApi(t.env);
    const user = await org.addMember('member');
    const [revoked, orphaned] = [await make(), await make({}, user.api)];
    await Promise.all([whoIs(revoked, other), whoIs(orphaned, other), whoIs(revoked)]);
    await revoke(revoked.id);
    await org.api(routes.removeMember, { params: { ...org.params, user_id: user.id } });
    expect(await statusOf(whoIs(revoked))).toBe(401);
    moveClock(1500);
    for (const token of [revoked, orphaned])
      expect((await refusalOf(whoIs(token, other))).detail).toContain('revoked');
  });

  it('expire, and cannot make a token that outlives them', async () => {
    expect((await refusalOf(make({ expires_at: '2001-01-01' }))).errors).toMatchObject([
      { field: 'expires_at' },
    ]);
    const parent = await make({ scopes: ['tokens:own', 'download'], expires_at: inMs(60_000) });
    expect((await make({}, t.client(parent.token))).expires_at).toBe(parent.expires_at);
    expect(await statusOf(make({ expires_at: inMs(120_000) }, t.client(parent.token)))).toBe(400);
    moveClock(60_000);
    expect((await refusalOf(whoIs(parent))).detail).toContain('expired');
  });

  it('never hold more than their maker, then or later', async () => {
    const [member, admin] = [await org.addMember('member'), await org.addMember('admin')];
    expect(await statusOf(make({ scopes: ['policy:write'] }, member.api))).toBe(403);
    expect(await statusOf(make({ kind: 'service' }, member.api))).toBe(403);
    expect(await statusOf(make({ scopes: ['read'] }, (await org.createToken(['tokens:own'])).api))).toBe(403);

    const scopes = ['download', 'read', 'policy:write'];
    const [personal, service] = [
      await make({ scopes }, admin.api),
      await make({ scopes, kind: 'service' }, admin.api),
    ];
    const params = { ...org.params, user_id: admin.id };
    await org.api(routes.updateMember, { params, body: { role: 'auditor' } });
    expect((await whoIs(personal)).scopes).toEqual(['read']);
    await org.api(routes.removeMember, { params });
    expect(await whoIs(service)).toMatchObject({ scopes: ['download'], email: null });
  });

  it('never get back a scope that their maker lost', async () => {
    const [demoted, removed] = [await org.addMember('admin'), await org.addMember('admin')];
    const scopes = ['download', 'read', 'org:admin'];
    const tokens = [
      await make({ scopes }, demoted.api),
      await make({ scopes, kind: 'service' }, demoted.api),
      await make({ scopes, kind: 'service' }, removed.api),
    ];
    for (const role of ['auditor', 'admin'] as const)
      await org.api(routes.updateMember, { params: { ...org.params, user_id: demoted.id }, body: { role } });
    await org.api(routes.removeMember, { params: { ...org.params, user_id: removed.id } });
    const { token } = await org.api(routes.createInvitation, {
      params: org.params,
      body: { email: removed.email, role: 'admin' },
    });
    await removed.api(routes.acceptInvitation, { body: { token } });

    const left = [['read'], ['download', 'read'], ['download']];
    expect(await Promise.all(tokens.map(async (made) => (await whoIs(made)).scopes))).toEqual(left);
    const { items } = await org.api(routes.listTokens, org);
    expect(tokens.map((made) => items.find(({ id }) => id === made.id)!.scopes)).toEqual(left);
  });

  it("of a service are listed by their maker, and revoked on request at the maker's removal", async () => {
    const [leaving, staying] = [await org.addMember('admin'), await org.addMember('admin')];
    const [theirs, other] = [
      await make({ kind: 'service' }, leaving.api),
      await make({ kind: 'service' }, staying.api),
    ];
    await make({}, leaving.api);
    const query = { maker_id: leaving.id, kind: 'service' } as const;
    expect((await org.api(routes.listTokens, { ...org, query })).items).toMatchObject([{ id: theirs.id }]);
    await org.api(routes.removeMember, {
      params: { ...org.params, user_id: leaving.id },
      query: { revoke_service_tokens: true },
    });
    expect(await statusOf(whoIs(theirs))).toBe(401);
    expect((await whoIs(other)).id).toBe(other.id);
  });

  it('are revoked by their maker, an admin or themselves', async () => {
    const [one, other] = [await org.addMember('member'), await org.addMember('member')];
    const [first, second] = [await make({}, one.api), await make({}, one.api)];
    expect((await one.api(routes.listTokens, { ...org, query: { mine: true } })).items).toHaveLength(2);
    expect(await statusOf(revoke(first.id, other.api))).toBe(403);
    await revoke(first.id, one.api);
    await t.client(second.token)(routes.revokeCurrentToken, {});
    const { items } = await org.api(routes.listTokens, { ...org, query: { revoked: true } });
    expect(items.map(({ status }) => status)).toEqual(['revoked', 'revoked', 'active']);
  });
});

describe('login', () => {
  const verifier = 'v'.repeat(43);
  const request = {
    client_id: 'forkless-cli',
    response_type: 'code',
    redirect_uri: 'http://localhost:10001/login',
    code_challenge: createHash('sha256').update(verifier).digest('base64url'),
    code_challenge_method: 'S256',
    state: 'a&b',
    scope: 'read policy:write',
  } as const;
  const approve = (api = org.api, more = {}) =>
    api(routes.approveLogin, { params: org.params, body: { request: { ...request, ...more } } });

  async function exchange({ redirect_url }: { redirect_url: string }, more = {}) {
    const code = new URL(redirect_url).searchParams.get('code')!;
    const form = {
      grant_type: 'authorization_code',
      code,
      code_verifier: verifier,
      redirect_uri: request.redirect_uri,
      ...more,
    };
    return (await fetch(`${t.url}/oauth/token`, { method: 'POST', body: new URLSearchParams(form) })).json();
  }

  it('grants what was asked for and the person holds, once', async () => {
    const member = await org.addMember('member');
    expect(await member.api(routes.checkLoginRequest, { body: { request } })).toMatchObject({
      organizations: [{ slug: org.slug, scopes: ['download', 'read'] }],
      deny_url: 'http://localhost:10001/login?error=access_denied&state=a%26b',
    });
    const forTerraform = await member.api(routes.checkLoginRequest, {
      body: { request: { ...request, client_id: 'terraform-cli' } },
    });
    expect(forTerraform.deny_url).toBe(t.settings.dashboardUrl);
    const consent = await approve(member.api);
    const { access_token: token } = await exchange(consent);
    expect(await whoIs({ token })).toMatchObject({
      email: member.email,
      scopes: ['download', 'read'],
      name: 'forkless login',
    });
    expect(await exchange(consent)).toMatchObject({ error: 'invalid_grant' });
  });

  it.each([{ code_verifier: 'w'.repeat(43) }, { redirect_uri: 'http://localhost:10002/login' }])(
    'spends the code on %j',
    async (wrong) => {
      const consent = await approve();
      expect(await exchange(consent, wrong)).toMatchObject({ error: 'invalid_grant' });
      expect(await exchange(consent)).toMatchObject({ error: 'invalid_grant' });
    },
  );

  it('refuses a stale code', async () => {
    const consent = await approve();
    await t.db.loginCode.updateMany({ data: { expiresAt: new Date(0) } });
    expect(await exchange(consent)).toMatchObject({ error: 'invalid_grant' });
  });

  it.each([
    { redirect_uri: 'http://localhost.example.com:10001/login' },
    { redirect_uri: 'http://localhost:1@example.com/login' },
    { redirect_uri: 'http://localhost:99999/login' },
    { code_challenge_method: 'plain' },
  ])('refuses a request with %j', async (wrong) => {
    expect((await refusalOf(approve(org.api, wrong))).errors).toMatchObject([
      { field: `request.${Object.keys(wrong)[0]}` },
    ]);
  });
});
