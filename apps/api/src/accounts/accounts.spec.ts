import { createPasswordLink, setOperator } from '@forkless/accounts';
import * as routes from '@forkless/contracts';
import { deriveKey } from '@forkless/settings';
import { CLOSED_URL } from '@forkless/testing';
import { generateKeyPair } from 'jose';
import { refusalOf, statusOf } from '../fixtures/refusal-of';
import { type TestApi, testApi } from '../fixtures/test-api';
import { identityProvider } from './fixtures/identity-provider';

const password = 'correct horse battery';
let t: TestApi;
let provider: Awaited<ReturnType<typeof identityProvider>>;

const signUp = (email: string, on = t, more = {}) =>
  on.client()(routes.signUp, { body: { email, password, ...more } });
const signIn = (email: string, tried = password) =>
  t.client()(routes.signIn, { body: { email, password: tried } });
const me = ({ token }: { token: string }) => t.client(token)(routes.getMe, {});
const withOidc = async (claims: object, on = t, more = {}) =>
  on.client()(routes.signInWithOidc, { body: { id_token: await provider.idToken(claims), ...more } });

beforeAll(async () => {
  provider = await identityProvider();
  t = await testApi(provider.env);
});

describe('passwords', () => {
  it('signs up, in and out, whatever the case of the address', async () => {
    await signUp(' Ada@Example.com ');
    const session = await signIn('ADA@example.com');
    expect(await me(session)).toMatchObject({
      email: 'ada@example.com',
      is_operator: false,
      organizations: [],
    });
    expect((await t.db.user.findFirstOrThrow({ where: { email: 'ada@example.com' } })).passwordHash).toMatch(
      /^\$argon2id\$/,
    );
    expect(await statusOf(signUp('ada@example.com'))).toBe(409);
    await t.client(session.token)(routes.signOut, {});
    expect(await statusOf(me(session))).toBe(401);
  });

  it('answers alike for a wrong password, an unknown address and an account without a password', async () => {
    await signUp('bob@example.com');
    const wrong = await refusalOf(signIn('bob@example.com', 'guess'));
    expect(wrong.status).toBe(401);
    expect(await refusalOf(signIn('nobody@example.com'))).toEqual(wrong);
    expect(await refusalOf(signIn((await t.createUser()).email, ''))).toEqual(wrong);
  });

  it('ends a session at its expiry', async () => {
    const user = await t.createUser();
    await t.db.session.updateMany({ where: { userId: user.id }, data: { expiresAt: new Date(0) } });
    expect(await statusOf(me(user))).toBe(401);
  });

  it('ends the other sessions at a change of password', async () => {
    const [other, own] = [await signUp('cy@example.com'), await signIn('cy@example.com')];
    const change = (current_password: string) =>
      t.client(own.token)(routes.changePassword, {
        body: { current_password, new_password: 'caf\u00e9 au lait!' },
      });
    expect((await refusalOf(change('guess'))).errors).toEqual([
      { field: 'current_password', message: 'is wrong' },
    ]);
    await change(password);
    expect(await statusOf(me(other))).toBe(401);
    expect(await statusOf(signIn('cy@example.com'))).toBe(401);
    expect(await me(own)).toEqual(await me(await signIn('cy@example.com', 'cafe\u0301 au lait!')));
  });

  it("sets a password once by the operator's newest link", async () => {
    const [user, operator] = [await t.createUser(), await t.createUser()];
    await setOperator(t.db, operator.email, true);
    const earlier = await createPasswordLink(t.db, user.email, t.settings.dashboardUrl);
    const { url } = await operator.api(routes.createResetLink, { body: { email: user.email } });
    const use = (link: string) =>
      t.client()(routes.setPassword, { body: { token: new URL(link).searchParams.get('token')!, password } });
    expect(url.startsWith(`${t.settings.dashboardUrl}/set-password?token=`)).toBe(true);
    expect(await statusOf(use(earlier))).toBe(404);
    const tries = await Promise.allSettled([use(url), use(url)]);
    expect(tries.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    expect(await statusOf(me(user))).toBe(401);
    expect((await signIn(user.email)).user.id).toBe(user.id);
  });

  it('limits sign-ins by address and by account, across processes', async () => {
    const first = await testApi({ FORKLESS_SIGN_INS_PER_MINUTE: '2' });
    const second = await testApi(first.env);
    const key = deriveKey(first.settings, 'dashboard').toString('hex');
    const attempt = (on: TestApi, email: string, ip: string, dashboardKey = key) => {
      const headers = { 'x-forkless-client-ip': ip, 'x-forkless-dashboard-key': dashboardKey };
      const api = routes.createClient({ baseUrl: `${on.url}/api/v1`, headers });
      return refusalOf(api(routes.signIn, { body: { email, password } }));
    };
    expect((await attempt(first, 'a@example.com', '192.0.2.1')).status).toBe(401);
    expect((await attempt(second, 'a@example.com', '192.0.2.2')).status).toBe(401);
    expect((await attempt(first, 'a@example.com', '192.0.2.3')).detail).toContain(
      'limit of 2 sign-ins to one account',
    );
    // Without the dashboard's key, all three come from this machine.
    expect((await attempt(first, 'b@example.com', '192.0.2.4', 'wrong')).status).toBe(401);
    expect((await attempt(second, 'c@example.com', '192.0.2.5', 'wrong')).status).toBe(401);
    expect((await attempt(second, 'd@example.com', '192.0.2.6', 'wrong')).detail).toContain(
      'limit of 2 sign-ins from one address',
    );
  });
});

describe('OpenID Connect', () => {
  const verified = (email: string) => ({ sub: `id-of-${email}`, email, email_verified: true });

  it('makes an account, and knows it by its subject from then on', async () => {
    const first = await withOidc({ ...verified('dee@example.com'), name: 'Dee' });
    expect(first.user).toMatchObject({ email: 'dee@example.com', name: 'Dee', has_password: false });
    expect((await withOidc({ sub: 'id-of-dee@example.com' })).user.id).toBe(first.user.id);
    expect(await statusOf(withOidc({ ...verified('dee@example.com'), sub: 'a later employee' }))).toBe(403);
  });

  it('links only by a verified address', async () => {
    const { owner } = await t.createOrg();
    expect(await statusOf(withOidc({ ...verified(owner.email), email_verified: false }))).toBe(403);
    expect(await statusOf(withOidc({ sub: 'x', email: owner.email }))).toBe(403);
    expect((await withOidc(verified(owner.email))).user.id).toBe(owner.id);
  });

  it('shuts out whoever signed up under the address without proving it', async () => {
    const earlier = await signUp('eve@example.com');
    const api = t.client(earlier.token);
    await api(routes.createOrg, { body: { slug: 'eves' } });
    const { token } = await api(routes.createToken, {
      params: { org: 'eves' },
      body: { name: 'kept', kind: 'service' },
    });
    await t.client(token)(routes.getCurrentToken, {});
    expect((await withOidc(verified('eve@example.com'))).user).toMatchObject({
      id: earlier.user.id,
      has_password: false,
    });
    expect(await statusOf(me(earlier))).toBe(401);
    expect(await statusOf(signIn('eve@example.com'))).toBe(401);
    expect(await statusOf(t.client(token)(routes.getCurrentToken, {}))).toBe(401);
  });

  it('leaves its tokens to an account that the operator made', async () => {
    const org = await t.createOrg();
    await withOidc(verified(org.owner.email));
    expect((await org.api(routes.getCurrentToken, {})).email).toBe(org.owner.email);
  });

  it('takes the address from UserInfo, for the same subject only', async () => {
    const access_token = JSON.stringify(verified('fay@example.com'));
    expect(await statusOf(withOidc({ sub: 'another' }, t, { access_token }))).toBe(403);
    expect((await withOidc({ sub: 'id-of-fay@example.com' }, t, { access_token })).user.email).toBe(
      'fay@example.com',
    );
  });

  it.each([{ aud: 'another client' }, { iss: CLOSED_URL }, { exp: 1 }, { iat: 1 }])(
    'refuses an ID token with %j',
    async (claim) => {
      expect(await statusOf(withOidc({ ...verified('gus@example.com'), ...claim }))).toBe(401);
    },
  );

  it('refuses an ID token that the provider did not sign', async () => {
    const { privateKey } = await generateKeyPair('ES256');
    for (const id_token of [await provider.idToken(verified('gus@example.com'), privateKey), 'nonsense']) {
      expect(await statusOf(t.client()(routes.signInWithOidc, { body: { id_token } }))).toBe(401);
    }
  });

  it('says so when the provider is down', async () => {
    const down = await testApi({ ...t.env, FORKLESS_OIDC_ISSUER: CLOSED_URL, FORKLESS_LOG_LEVEL: 'silent' });
    expect(await statusOf(withOidc(verified('gus@example.com'), down))).toBe(502);
  });
});

it('admits only the invited while sign-up is closed', async () => {
  const closed = await testApi({ ...t.env, FORKLESS_SIGN_UP: 'false' });
  const org = await t.createOrg();
  const invite = (email: string) => org.api(routes.createInvitation, { params: org.params, body: { email } });
  const { token: invitation } = await invite('hal@example.com');
  const ida = { sub: 'ida', email: 'ida@example.com', email_verified: true };
  expect(await statusOf(signUp('hal@example.com', closed))).toBe(403);
  expect(await statusOf(signUp('hal@example.com', closed, { invitation: 'made up' }))).toBe(404);
  expect(await statusOf(signUp('ida@example.com', closed, { invitation }))).toBe(403);
  expect(await statusOf(withOidc(ida, closed))).toBe(403);
  expect(await t.db.user.count({ where: { email: { in: ['hal@example.com', ida.email] } } })).toBe(0);

  const hal = await me(await signUp('hal@example.com', closed, { invitation }));
  expect(hal.organizations).toMatchObject([{ slug: org.slug, role: 'member' }]);
  await invite(ida.email);
  expect((await withOidc(ida, closed)).user.email).toBe(ida.email);
});
