import * as contracts from '@forkless/contracts';
import { gitUpstream } from '@forkless/testing';
import { type TestApi, testApi, type TestOrg } from '../../fixtures/test-api';
import { seedBuild, seedEnforced } from '../../records/fixtures/seed-records';
import { RouteTable } from '../routing/route-table';

type Route = contracts.Route;

const routes = Object.values<unknown>(contracts).filter((value): value is Route =>
  Object.hasOwn(Object(value), 'access'),
);
const nameOf = ({ method, path }: Route) => `${method} ${path}`;
const cases = (list: Route[]) => list.map((route) => [nameOf(route), route] as const);
const inOrg = routes.filter(({ path }) => path.startsWith('/orgs/:org'));

// Written out, so that a change to the roles has to be made twice.
const admitted: Record<Exclude<contracts.Access, 'public'>, string> = {
  download: 'owner admin member owner-token download-token',
  read: 'owner admin member auditor owner-token',
  'waivers:request': 'owner admin member owner-token',
  'tokens:own': 'owner admin member owner-token',
  'policy:write': 'owner admin owner-token',
  'org:admin': 'owner admin owner-token',
  'org:own': 'owner owner-token',
  user: 'owner admin member auditor stranger operator',
  operator: 'operator operator-token',
};
const outsiders = ['stranger', 'stranger-token', 'operator', 'operator-token', 'operator-download-token'];
const unknown = ['nobody', 'wrong-token'];

let t: TestApi;
let org: TestOrg;
let other: TestOrg;
let callers: Record<string, string | undefined>;

async function call(
  route: Route,
  token?: string,
  given: { params?: Record<string, string>; rest?: string; query?: string; body?: unknown } = {},
) {
  const { params = {}, rest = 'nothing', query = '', body = {} } = given;
  const path = route.path.replace(/:(\w+)/g, (_, name) => params[name] ?? (name === 'org' ? org.slug : rest));
  const response = await fetch(`${t.url}/api/v1${path}?${query}`, {
    method: route.method,
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: route.body && JSON.stringify(body),
  });
  return { status: response.status, text: await response.text() };
}

beforeAll(async () => {
  t = await testApi({ FORKLESS_UPSTREAM: gitUpstream({}).url });
  [org, other] = [await t.createOrg(), await t.createOrg()];
  const operator = await other.addMember('owner');
  await t.db.user.update({ where: { id: operator.id }, data: { isOperator: true } });
  callers = {
    nobody: undefined,
    'wrong-token': 'fkl_wrong',
    'owner-token': org.token,
    'download-token': (await org.createToken()).token,
    stranger: (await other.addMember('owner')).token,
    'stranger-token': other.token,
    operator: operator.token,
    'operator-token': (await other.createToken([...contracts.permissions], operator.id)).token,
    'operator-download-token': (await other.createToken(['download'], operator.id)).token,
  };
  for (const role of contracts.roleSchema.options) callers[role] = (await org.addMember(role)).token;
});

describe('the route list', () => {
  it('is what the API serves', () => {
    expect(t.app.get(RouteTable).routes.map(nameOf).sort()).toEqual(
      [...routes.map(nameOf), 'GET /openapi.json'].sort(),
    );
  });

  it('asks for a permission under /orgs/:org, and for an operator under /admin', () => {
    const permissions: readonly string[] = contracts.permissions;
    expect(routes.filter(({ access }) => permissions.includes(access))).toEqual(inOrg);
    expect(routes.filter(({ access }) => access === 'operator')).toEqual(
      routes.filter(({ path }) => path.startsWith('/admin/')),
    );
  });
});

describe('bad input', () => {
  const texts = ['%00', 'x', '-1', '9'.repeat(30), '0000-01-01', '%27%22%5C', '__proto__', 'constructor'];
  const values = ['\0', '\ud800', '', 1e300, null, [], {}, [[]], [{}]];
  const fieldsOf = (schema?: object) =>
    Object.keys((schema as { shape?: object } | undefined)?.shape ?? { any: 0 });

  it.each(
    cases(routes.filter((route) => route !== contracts.signOut && route !== contracts.revokeCurrentToken)),
  )('is no fault of %s', async (_, route) => {
    const inputs = [
      ...(/:(?!org)/.test(route.path) ? texts.map((rest) => ({ rest })) : []),
      ...(route.query
        ? texts.flatMap((text) => fieldsOf(route.query).map((name) => ({ query: `${name}=${text}` })))
        : []),
      ...(route.body
        ? values
            .flatMap((value) => [
              value,
              Object.fromEntries(fieldsOf(route.body).map((name) => [name, value])),
            ])
            .map((body) => ({ body }))
        : []),
    ];
    const token =
      callers[
        route.access === 'operator' ? 'operator-token' : route.access === 'user' ? 'owner' : 'owner-token'
      ];
    const answers = await Promise.all(
      inputs.map(async (input) => ({ input, ...(await call(route, token, input)) })),
    );
    expect(answers.filter(({ status }) => status >= 500)).toEqual([]);
  });
});

describe("another tenant's object, under one's own organization", () => {
  const byId = inOrg.filter(
    ({ method, path }) => method !== 'PUT' && /:(?!org|ns|name\/|provider|version)/.test(path),
  );
  let objects: Record<string, string>;

  beforeAll(async () => {
    const { api, params, id: organizationId } = other;
    const edits = [{ match: { resource: '*' }, remove: { path: 'provisioner' } }];
    await api(contracts.putOwnRule, {
      params: { ...params, id: 'theirs' },
      body: { id: 'theirs', title: 'T', description: 'D', edits },
    });
    await api(contracts.putRuleset, {
      params: { ...params, name: 'theirs' },
      body: { rules: [{ rule: 'theirs' }] },
    });
    await t.db.upstream.create({
      data: { organizationId, namespace: 'theirs', url: 'https://registry.example.com' },
    });
    await seedEnforced(t.db, organizationId, 777);
    const waiver = {
      target: 'theirs',
      kind: 'rule',
      reason: 'R',
      requestedBy: 'them',
      requesterId: other.owner.id,
      expiresAt: new Date('2999'),
    };
    const build = await seedBuild(t.db, organizationId, { status: 'failed' });
    objects = {
      builds: build.id,
      previews: build.id,
      impact: (
        await t.db.impactReport.create({
          data: { organizationId, edition: 0, subjects: [], truncated: false, author: 'them' },
        })
      ).id,
      invitations: (await api(contracts.createInvitation, { params, body: { email: 'guest@example.com' } }))
        .id,
      members: other.owner.id,
      rules: 'theirs',
      rulesets: 'theirs',
      snapshots: '777',
      tokens: (await other.createToken()).id,
      upstreams: 'theirs',
      waivers: (await t.db.waiver.create({ data: { organizationId, ...waiver } })).id,
    };
  });

  it.each(cases(byId))('is a 404 at %s', async (_, route) => {
    const rest = objects[/(\w+)\/:(?!org)/.exec(route.path)![1]];
    const body = route === contracts.updateMember ? { role: 'auditor' } : {};
    expect(rest).toBeDefined();
    expect((await call(route, org.token, { rest, body })).status).toBe(404);
  });
});

describe('access', () => {
  const closed = routes.filter(({ access }) => access !== 'public');

  // Signing out comes last, since it ends the callers' sessions.
  it.each(
    cases(closed.toSorted((a, b) => Number(a === contracts.signOut) - Number(b === contracts.signOut))),
  )('to %s', async (_, route) => {
    const allowed = admitted[route.access as keyof typeof admitted].split(' ');
    const expected: Record<string, unknown> = {};
    const got: Record<string, unknown> = {};
    for (const [who, token] of Object.entries(callers)) {
      const hidden = inOrg.includes(route) && outsiders.includes(who);
      expected[who] = allowed.includes(who) ? 'admitted' : unknown.includes(who) ? 401 : hidden ? 404 : 403;
      const { status, text } = await call(route, token);
      const refused =
        status === 401 ||
        status === 403 ||
        status >= 500 ||
        (status === 404 && text.includes(`organization \\"${org.slug}`));
      got[who] = refused ? status : 'admitted';
    }
    expect(got).toEqual(expected);
  });

  it.each(cases(routes.filter(({ access }) => access === 'public')))(
    'to %s needs no account',
    async (_, route) => {
      const { status } = await call(route);
      expect(route.path === '/token' ? [401] : [200, 400, 404]).toContain(status);
    },
  );

  it('lets an auditor change nothing', async () => {
    const auditor = await org.addMember('auditor');
    const writes = inOrg.filter(({ method, access }) => method !== 'GET' && access === 'read');
    expect(writes.map(({ path }) => path.split('/').pop()).sort()).toEqual(['check', 'previews', 'validate']);
    for (const route of inOrg) await call(route, auditor.token);
    expect(await t.db.auditEvent.count({ where: { actorId: auditor.id } })).toBe(0);
  });
});
