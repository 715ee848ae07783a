import * as routes from '@forkless/contracts';
import { parseAddress } from '@forkless/model';
import { statusOf } from '../fixtures/refusal-of';
import { type TestApi, testApi, type TestOrg } from '../fixtures/test-api';
import { daysAgo, seedBuild, seedDownloads, seedEnforced } from './fixtures/seed-records';

let t: TestApi;
let org: TestOrg;
const day = (days: number) => daysAgo(days).createdAt.toISOString().slice(0, 10);
const refused = { outcome: 'refused', status: 403, reason: 'Not allowed.' } as const;
const failed = { status: 'failed', errorCode: 'upstream_unavailable', errorMessage: 'Down.' } as const;

async function exported(path: string) {
  const response = await fetch(`${t.url}/api/v1/orgs/${org.slug}/${path}`, {
    headers: { authorization: `Bearer ${org.token}` },
  });
  return { headers: response.headers, lines: (await response.text()).split(/\r?\n/).slice(0, -1) };
}

beforeAll(async () => {
  t = await testApi();
  const other = await t.createOrg();
  await seedEnforced(t.db, other.id, 9);
  await seedDownloads(t.db, other.id, [{ tokenId: (await other.createToken()).id }, refused]);
  await seedBuild(t.db, other.id, failed);
});
beforeEach(async () => void (org = await t.createOrg()));

describe('downloads', () => {
  it('page newest first, with no gap or repeat while more arrive', async () => {
    await seedDownloads(
      t.db,
      org.id,
      [1, 2, 3, 4, 5, 6].map((n) => ({ version: `${n}.0.0` })),
    );
    const pages = [];
    let cursor;
    do {
      const page = await org.api(routes.listDownloads, { ...org, query: { limit: 3, cursor } });
      pages.push(page.items.map(({ version }) => version[0]).join(''));
      cursor = page.next_cursor;
      await seedDownloads(t.db, org.id, [{}]);
    } while (cursor);
    expect(pages).toEqual(['654', '321']);
  });

  it('filter, and name a revoked token still', async () => {
    const token = await org.createToken();
    const build = await seedBuild(t.db, org.id);
    await seedDownloads(t.db, org.id, [
      { client: 'old', ...daysAgo(3), module: 'acme/db/aws' },
      { client: 'refused', ...daysAgo(1), ...refused, host: 'soc2' },
      { client: 'new', tokenId: token.id, buildId: build.id },
    ]);
    await token.api(routes.revokeCurrentToken, {});
    const found = async (query: object) =>
      (await org.api(routes.listDownloads, { ...org, query })).items.map(({ client }) => client);
    expect(await found({ module: '' })).toEqual(['new', 'refused', 'old']);
    expect(await found({ module: 'ACME/db/aws' })).toEqual(['old']);
    expect(await found({ since: day(1), until: day(1) })).toEqual(['refused']);
    expect(await found({ until: daysAgo(2).createdAt.toISOString() })).toEqual(['old']);
    for (const query of [{ outcome: 'refused' }, { host: 'soc2' }])
      expect(await found(query)).toEqual(['refused']);
    for (const query of [{ token_id: token.id }, { build_id: build.id }])
      expect(await found(query)).toEqual(['new']);
    const { items } = routes.listDownloads.response.parse(await org.api(routes.listDownloads, org));
    expect(items[0].token).toEqual({ id: token.id, name: token.name, maker: org.owner.email });
  });

  it('filter by the person whose token it was, also one who has left', async () => {
    const join = async (name: string) => {
      const user = await t.createUser({ email: `${name}@${org.slug}.example` });
      await t.db.membership.create({ data: { organizationId: org.id, userId: user.id, role: 'admin' } });
      return user;
    };
    const [ann, joann] = [await join('ann'), await join('joann')];
    const tokenOf = async ({ api }, kind) =>
      (await api(routes.createToken, { params: org.params, body: { name: kind, kind } })).id;
    const service = await tokenOf(ann, 'service');
    await seedDownloads(t.db, org.id, [
      { client: 'ann', tokenId: await tokenOf(ann, 'personal') },
      { client: 'pipeline', tokenId: service },
      { client: 'joann', tokenId: await tokenOf(joann, 'personal') },
    ]);
    await org.api(routes.removeMember, { params: { ...org.params, user_id: joann.id } });
    const list = async (query: object) => (await ann.api(routes.listDownloads, { ...org, query })).items;
    const found = async (query: object) => (await list(query)).map(({ client }) => client);
    expect(await found({ person: ann.email.toUpperCase() })).toEqual(['pipeline', 'ann']);
    expect(await found({ person: ' Joann ' })).toEqual(['joann']);
    expect(await found({ person: 'ann' })).toEqual(['joann', 'pipeline', 'ann']);
    expect(await found({ person: 'ann', token_id: service })).toEqual(['pipeline']);
    expect(await found({ person: '%' })).toEqual([]);
    expect(await found({ person: (await join('nn')).email })).toEqual([]);
    expect(await found({ mine: true })).toEqual(['ann']);
    expect((await list({})).map(({ token_kind }) => token_kind)).toEqual(['personal', 'service', 'personal']);
    expect((await exported('downloads/export?person=joann')).lines).toHaveLength(2);
  });

  it('export whole, past one batch', async () => {
    await seedDownloads(t.db, org.id, Array(2100).fill({}));
    const [csv, jsonl] = [
      await exported('downloads/export'),
      await exported('downloads/export?format=jsonl'),
    ];
    expect(csv.headers.get('content-disposition')).toBe(`attachment; filename="${org.slug}-downloads.csv"`);
    expect(new Set(jsonl.lines.map((line) => JSON.parse(line).id)).size).toBe(2100);
    expect(csv.lines).toHaveLength(2101);
    expect((await exported('downloads/export?outcome=refused')).lines).toEqual([csv.lines[0]]);
  });

  it('stay text in a spreadsheet', async () => {
    const cells = {
      '=1+1': "'=1+1",
      '+1': "'+1",
      '-1': "'-1",
      '@A1': "'@A1",
      'a;=1': '"a;=1"',
      'a,"b"': '"a,""b"""',
    };
    await seedDownloads(
      t.db,
      org.id,
      Object.keys(cells).map((client) => ({ client })),
    );
    const { lines } = await exported('downloads/export');
    for (const cell of Object.values(cells)) expect(lines.join('\n')).toContain(`,${cell},192.0.2.1`);
  });
});

it('filters, shows and exports builds', async () => {
  const snapshotId = await seedEnforced(t.db, org.id, 4);
  const old = await seedBuild(t.db, org.id, {
    ...daysAgo(5),
    ruleIds: ['a', 'b'],
    snapshotId,
    report: '{"files":[]}',
  });
  const bad = await seedBuild(t.db, org.id, { ...failed, module: 'acme/db/aws' });
  const found = async (query: object) =>
    (await org.api(routes.listBuilds, { ...org, query })).items.map(({ id }) => id);
  expect(await found({})).toEqual([bad.id, old.id]);
  for (const query of [{ rule: 'b' }, { until: day(4) }, { status: 'succeeded' }])
    expect(await found(query)).toEqual([old.id]);
  expect(await found({ module: 'acme/db/aws' })).toEqual([bad.id]);
  const get = ({ id }: { id: string }) => org.api(routes.getBuild, { params: { ...org.params, id } });
  expect(await get(old)).toMatchObject({ snapshot_number: 4, report: { files: [] }, error: null });
  expect((await get(bad)).error).toEqual({ code: 'upstream_unavailable', message: 'Down.', passing: true });
  expect((await exported('builds/export')).lines[1]).toMatch(/,upstream_unavailable,Down\.$/);
});

it('retries a failed build as a new one', async () => {
  const policy = {
    snapshotId: null,
    rules: [],
    controls: [],
    frameworks: [],
    allowedModules: null,
    refuseUnpatchedCalls: false,
  };
  const module = parseAddress('acme/net/aws');
  const spec = {
    module,
    version: '1.0.0',
    organization: { id: org.id, slug: org.slug },
    host: 'h',
    controlsUrl: 'c',
    policy,
  };
  const bad = await seedBuild(t.db, org.id, { ...failed, spec: JSON.stringify(spec) });
  const retry = ({ id }: { id: string }) => org.api(routes.retryBuild, { params: { ...org.params, id } });
  const next = await retry(bad);
  expect((await org.api(routes.listBuilds, org)).items).toMatchObject([
    { id: next.id, status: 'queued' },
    { id: bad.id, status: 'failed' },
  ]);
  expect(await statusOf(retry(next))).toBe(409);
  expect(await t.db.auditEvent.count({ where: { organizationId: org.id, action: 'build.retry' } })).toBe(1);
});

it('filters and exports audit events', async () => {
  const admin = await org.addMember('admin');
  await admin.api(routes.createToken, { params: org.params, body: { name: '100% Deploy' } });
  const found = async (query: object) =>
    (await org.api(routes.listAuditEvents, { ...org, query })).items.map(({ target }) => target);
  expect(await found({})).toEqual(['100% Deploy', 'first token', org.slug]);
  expect(await found({ action: 'token' })).toEqual(['100% Deploy', 'first token']);
  expect(await found({ action: 'organization.create' })).toEqual([org.slug]);
  for (const query of [{ actor: admin.email }, { target: '%' }, { target: 'deploy' }])
    expect(await found(query)).toEqual(['100% Deploy']);
  const [newest] = (await exported('audit-events/export?format=jsonl')).lines;
  expect(JSON.parse(newest)).toMatchObject({
    action: 'token.create',
    actor: admin.email,
    ip: '127.0.0.1',
    details: { scopes: ['download'] },
  });
});

it('finds audit events by words of their action, and a whole kind still alone', async () => {
  const actions = ['rule.create', 'ruleset.create', 'baseline.roll_back', 'token.revoke', 'waiver.revoke'];
  const event = { organizationId: org.id, actorType: 'user', actorName: '', target: 'seeded', details: {} };
  await t.db.auditEvent.createMany({ data: actions.map((action) => ({ ...event, action })) });
  const found = async (action: string) =>
    (await org.api(routes.listAuditEvents, { ...org, query: { action, target: 'seeded' } })).items
      .map((item) => item.action)
      .sort();
  expect(await found('Revoke')).toEqual(['token.revoke', 'waiver.revoke']);
  for (const text of ['revoke token', 'token.rev', 'token.'])
    expect(await found(text)).toEqual(['token.revoke']);
  expect(await found('roll back')).toEqual(['baseline.roll_back']);
  expect(await found('rule')).toEqual(['rule.create']);
  expect(await found('%')).toEqual([]);
});

describe('usage', () => {
  it('names the tokens in force whose last fetch was under an older Baseline', async () => {
    const [stale, before, fresh, revoked] = await Promise.all([1, 2, 3, 4].map(() => org.createToken()));
    const freshest = { tokenId: fresh.id, snapshotNumber: 2, ...daysAgo(1) };
    await seedDownloads(t.db, org.id, [
      { tokenId: before.id, module: 'acme/db/aws' },
      { tokenId: stale.id, snapshotNumber: 1 },
      { tokenId: stale.id, snapshotNumber: 2, ...refused },
      { tokenId: fresh.id, snapshotNumber: 1, version: '0.9.0', ...daysAgo(3) },
      { tokenId: revoked.id, snapshotNumber: 1 },
      freshest,
    ]);
    // A record can be committed after a later one.
    await seedDownloads(t.db, org.id, [{ tokenId: fresh.id, snapshotNumber: 1, ...daysAgo(2) }]);
    await revoked.api(routes.revokeCurrentToken, {});
    const list = (query: object) => org.api(routes.listStaleConsumers, { ...org, query });
    expect((await list({})).items).toEqual([]);

    await seedEnforced(t.db, org.id, 2);
    const first = await list({ limit: 1 });
    expect(first.items).toMatchObject([{ token: { id: stale.id }, snapshot_number: 1, enforced_number: 2 }]);
    expect((await list({ cursor: first.next_cursor })).items).toMatchObject([
      { token: { id: before.id }, snapshot_number: null },
    ]);
    expect((await list({ module: 'acme/net/aws' })).items).toEqual(first.items);
    expect(await org.api(routes.getOverview, org)).toMatchObject({ stale_consumers: 2, enforced_number: 2 });
  });

  it('totals modules and days, also of downloads recorded at once', async () => {
    const [a, b] = [{ tokenId: (await org.createToken()).id }, { tokenId: (await org.createToken()).id }];
    await seedDownloads(t.db, org.id, [
      { ...a, module: 'acme/db/aws', ...daysAgo(9) },
      { ...refused, ...daysAgo(1) },
    ]);
    const group = [a, b, { ...b, version: '1.10.0' }];
    await Promise.all(
      [0, 1, 2, 3].map((n) => seedDownloads(t.db, org.id, n % 2 ? group : group.toReversed())),
    );
    await Promise.all(
      [{}, failed, { ...failed, purpose: 'preview' as const }].map((row) => seedBuild(t.db, org.id, row)),
    );

    const list = (query: object) => org.api(routes.listModulesInUse, { ...org, query });
    const first = routes.listModulesInUse.response.parse(await list({ limit: 1 }));
    const versions = [
      { version: '1.10.0', downloads: 4, tokens: 1 },
      { version: '1.0.0', downloads: 8, tokens: 2 },
    ];
    expect(first.items).toMatchObject([{ module: 'acme/net/aws', downloads: 12, versions }]);
    for (const query of [{ cursor: first.next_cursor }, { search: 'DB' }]) {
      expect((await list(query)).items).toMatchObject([{ module: 'acme/db/aws' }]);
    }

    const overview = routes.getOverview.response.parse(
      await org.api(routes.getOverview, { ...org, query: { days: 3 } }),
    );
    expect(overview).toMatchObject({
      modules_in_use: 1,
      recent_failures: [{ status: 'failed' }],
      recent_refusals: [refused],
    });
    expect(overview.days.map(Object.values)).toEqual([
      [day(2), 0, 0, 0, 0],
      [day(1), 0, 1, 0, 0],
      [day(0), 12, 0, 1, 1],
    ]);
  });
});
