import { hashSecret } from '@forkless/accounts';
import * as routes from '@forkless/contracts';
import { type CheckedResource, type CheckUpload, routeUrl, uploadLimits } from '@forkless/contracts';
import { expireEvidence } from '@forkless/evidence';
import { permissions } from '@forkless/model';
import { ownControl, refusalText } from '../fixtures/policy-data';
import { type TestApi, testApi } from '../fixtures/test-api';
import { seedDownloads } from '../records/fixtures/seed-records';
import { ago, bucket, ENCRYPTED, LOGGING, resource, upload, VERSIONING } from './fixtures/uploads';

let t: TestApi;
beforeAll(async () => void (t = await testApi()));

async function newOrg() {
  const org = await t.createOrg();
  const { api, params } = org;
  return {
    ...org,
    send: (...given: Parameters<typeof upload>) =>
      api(routes.uploadCheck, { params, body: upload(...given) }),
    async verdicts(query: Partial<routes.VerdictFilters> = {}) {
      const { items } = await api(routes.listVerdicts, { params, query });
      return items.map(
        ({ workspace, address, control, status }) => `${workspace} ${address} ${control} ${status}`,
      );
    },
    file: (route: routes.Route, query: object, token = org.token) =>
      fetch(`${t.url}/api/v1${routeUrl(route, { params: { ...params, label: 'soc2' }, query })}`, {
        headers: { authorization: `Bearer ${token}` },
      }),
    post: (body: string, token = org.token) =>
      fetch(`${t.url}/api/v1/orgs/${org.slug}/checks`, {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body,
      }),
    async waive(target: string, given: object = {}, automatic = true) {
      const body = { target, modules: ['*'], reason: 'For <now>', expires_at: ago(-30), ...given };
      const { id } = await api(routes.requestWaiver, { params, body });
      return api(routes.approveWaiver, { params: { ...params, id }, body: { automatic } });
    },
  };
}
type Org = Awaited<ReturnType<typeof newOrg>>;

const fails = [bucket('a', { fail: [VERSIONING] })];
const passes = [bucket('a', { pass: [VERSIONING] })];

describe('an upload', () => {
  it('needs its own scope, which a service token keeps when its maker leaves, and an older token does without', async () => {
    const { api, params, ...org } = await newOrg();
    const older = await org.createToken(permissions.filter((scope) => scope !== 'checks:upload'));
    const body = upload('prod', fails);
    expect(await refusalText(older.api(routes.uploadCheck, { params, body }))).toMatch(
      /^403 .*lacks the checks:upload scope/,
    );
    await older.api(routes.createInvitation, { params, body: { email: 'new@example.com', role: 'admin' } });

    const admin = await org.addMember('admin');
    await api(routes.createTeam, { params, body: { name: 'data' } });
    const ci = await admin.api(routes.createToken, {
      params,
      body: { name: 'ci', kind: 'service', scopes: ['checks:upload', 'read'], teams: ['data'] },
    });
    await api(routes.removeMember, { params: { ...params, user_id: admin.id } });
    expect((await t.client(ci.token)(routes.getCurrentToken, {})).scopes).toEqual(['checks:upload']);
    expect(await t.client(ci.token)(routes.uploadCheck, { params, body })).toMatchObject({
      latest: true,
      counts: { fail: 1 },
    });
    expect((await api(routes.listWorkspaces, { params })).items).toMatchObject([
      { name: 'prod', uploaded_by: 'ci', teams: ['data'], commit: 'c0ffee1' },
    ]);
  });

  it('is refused with its cause, and stores nothing', async () => {
    const org = await newOrg();
    const { controls } = upload('', []);
    const many = (count: number, given: Partial<CheckedResource>, name = '') =>
      Array.from({ length: count }, (_, n) => bucket(`${name}${n}`, given));
    const cases: [object, string][] = [
      [{ values: {} }, 'values: is not a known field'],
      [{ resources: [{ ...fails[0], bucket: 'secret' }] }, 'resources.0.bucket: is not a known field'],
      [{ resources: [bucket('a\0', {})] }, 'resources.0.address: must not hold a NUL'],
      [{ workspace: 'a\ud800' }, 'broken Unicode'],
      [{ workspace: 'a\nb' }, 'must be one line'],
      [{ workspace: 'w'.repeat(201) }, 'limit of 200 characters'],
      [{ resources: [bucket('a'.repeat(1000), {})] }, 'limit of 1,000 characters'],
      [{ commit: 'my password' }, 'must be a commit id'],
      [{ incomplete: ['Error: no such key "x"'] }, 'must be a word'],
      [{ resources: [...fails, ...passes] }, 'resources.1: has the address of an earlier one'],
      [{ resources: [bucket('a', { pass: [LOGGING], fail: [LOGGING] })] }, 'more than one verdict'],
      [{ resources: [bucket('a', { pass: ['A b'] })] }, 'resources.0.pass.0: must be a control id'],
      [{ controls: [LOGGING] }, 'not among the controls'],
      [{ controls: ['from_the_future'], resources: [] }, 'must hold a control that this server has'],
      [{ checked_at: ago(-0.01) }, 'minutes ahead'],
      [{ checked_at: ago(401) }, 'older than the 400 days'],
      [{ resources: Array(50_001).fill(0) }, 'limit of 50,000 resources'],
      [{ resources: many(330, { pass: controls }, 'a'.repeat(950)) }, 'limit of 64,000,000 characters'],
    ];
    for (const [given, cause] of cases) {
      const text = await refusalText(org.send('prod', fails, given));
      expect([text.slice(0, 3), text]).toEqual(['400', expect.stringContaining(cause)]);
    }
    // It stops at the first bad resource.
    expect(await refusalText(org.send('prod', many(3, { module: 'x' })))).toBe(
      '400 resources.0.module: must be namespace/name/provider',
    );
    expect(await t.db.workspace.count({ where: { organizationId: org.id } })).toBe(0);
  });

  it('may be larger than other requests, but only from a caller who is admitted, and up to its own limit', async () => {
    const org = await newOrg();
    const answer = async (body: string, token?: string) => {
      const response = await org.post(body, token);
      return `${response.status} ${((await response.json()) as routes.Problem).detail}`;
    };
    const padded = JSON.stringify(upload('prod', fails)).padEnd(2 * 2 ** 20);
    expect((await org.post(padded)).status).toBe(201);
    // Had it been read, it would be refused as no JSON.
    expect(await answer('{'.padEnd(2 * 2 ** 20), 'fkl_wrong')).toMatch(/^401/);
    expect(await answer(padded.padEnd(uploadLimits.bytes + 1))).toMatch(/^413 .*limit of 32 MiB/);
    expect(await answer(`[${'0,'.repeat(2_000_000)}0]`)).toMatch(/^413 .*2,000,000 JSON values/);
  });

  it('makes no workspace past the limit, and is held to a rate', async () => {
    const org = await newOrg();
    await org.send('first', fails);
    await t.db.postureDay.updateMany({
      where: { organizationId: org.id },
      data: { workspaces: uploadLimits.workspaces },
    });
    expect(await refusalText(org.send('second', fails))).toMatch(/^400 .*limit of 5,000 workspaces/);
    await org.send('first', passes);
    expect(await org.verdicts()).toEqual([`first aws_s3_bucket.a ${VERSIONING} pass`]);
    await t.db
      .$executeRaw`UPDATE "RateLimit" SET points = ${uploadLimits.perMinute} WHERE key = ${`uploads:${hashSecret(org.id)}`}`;
    expect(await refusalText(org.send('first', passes))).toMatch(/^429 .*600 uploads a minute/);
  });

  it('keeps nothing of a control that the server lacks, and takes the organization’s own', async () => {
    const org = await newOrg();
    await org.api(routes.putOwnControl, {
      params: { ...org.params, id: 'ours' },
      body: ownControl('ours'),
    });
    const controls = ['ours', 'newer'];
    expect(await org.send('prod', [bucket('a', { fail: controls })], { controls })).toMatchObject({
      ignored_controls: ['newer'],
      counts: { fail: 1 },
    });
    const { items } = await org.api(routes.listControlPosture, { params: org.params });
    expect(items[0]).toMatchObject({
      id: 'ours',
      own: true,
      title: 'Buckets carry our prefix',
      status: 'fail',
      failing_workspaces: 1,
    });
  });

  it('that comes late does not displace a newer one, nor does a fast clock hold up the next', async () => {
    const org = await newOrg();
    await org.send('prod', passes, { checked_at: ago(-0.002) });
    expect((await org.send('prod', fails, { commit: 'new' })).latest).toBe(true);
    const late = await org.send('prod', passes, { checked_at: ago(1), commit: 'old' });
    expect(late.latest).toBe(false);
    const params = { ...org.params, id: late.workspace.id };
    expect(await org.api(routes.getWorkspace, { params })).toMatchObject({
      commit: 'new',
      counts: { fail: 1, pass: 0 },
    });
    expect((await org.api(routes.listCheckRuns, { params })).items.map(({ commit }) => commit)).toEqual([
      'old',
      'new',
      'c0ffee1',
    ]);
    expect(await t.db.checkResult.count({ where: { workspaceId: params.id } })).toBe(2);
  });

  it('of an incomplete plan only makes things worse, until a whole one follows', async () => {
    const org = await newOrg();
    const each = (given: Record<string, keyof routes.VerdictCounts>) =>
      Object.entries(given).map(([name, status]) => bucket(name, { [status]: [VERSIONING] }));
    const seen = async () => (await org.verdicts()).map((line) => line.replace(/.*\.(\w+) \w+/, '$1'));
    await org.send('prod', each({ cured: 'fail', unseen: 'fail', broken: 'pass', fine: 'pass' }));
    await org.send('prod', each({ cured: 'pass', broken: 'fail', fine: 'pass', added: 'pass' }), {
      incomplete: ['targeted'],
    });
    await org.send('prod', [], { incomplete: ['errored'] });
    expect(await seen()).toEqual(['broken fail', 'cured fail', 'unseen fail', 'added unknown', 'fine pass']);
    expect((await org.api(routes.getPosture, org)).workspaces).toEqual({ total: 1, quiet: 0, incomplete: 1 });
    await org.send('prod', each({ cured: 'pass' }));
    expect(await seen()).toEqual(['cured pass']);
  });

  it('is safe beside others to the same workspace', async () => {
    const org = await newOrg();
    const buckets = (count: number) =>
      Array.from({ length: count }, (_, n) => bucket(`b${n}`, { fail: [VERSIONING] }));
    await Promise.all(
      [3, 8, 1, 6, 2, 7, 4, 5].flatMap((n) =>
        ['a', 'b'].map((name) => org.send(name, buckets(n), { checked_at: ago(9 - n) })),
      ),
    );
    expect(await org.api(routes.getPosture, org)).toMatchObject({
      counts: { fail: 16 },
      workspaces: { total: 2 },
    });
    expect(await org.verdicts()).toHaveLength(16);
  });
});

describe('posture', () => {
  const ODD = '=cmd|"x";é😀';
  let org: Org;
  beforeAll(async () => {
    org = await newOrg();
    await org.send('prod', [
      bucket('a', { fail: [VERSIONING], pass: [LOGGING] }),
      resource('aws_db_instance.db', { waived: [ENCRYPTED] }),
    ]);
    await org.send('old', [bucket('b', { pass: [VERSIONING, LOGGING] })], { checked_at: ago(15) });
    await org.send(
      ODD,
      ['\uffff', '😀', 'Z', 'a', '\n'].map((key) => bucket(`c["${key}"]`, { unknown: [VERSIONING] })),
      { incomplete: ['errored'] },
    );
  });

  it('shows a clause as passing only if something passes and nothing is open', async () => {
    const fresh = await newOrg();
    const clauses = async () =>
      (await fresh.api(routes.getFrameworkPosture, { params: { ...fresh.params, label: 'soc2' } })).items;
    const statuses = async () => [...new Set((await clauses()).map(({ status }) => status))].sort();
    expect(await statuses()).toEqual(['no_control', 'no_resources']);
    await fresh.send('a', [bucket('a', { unknown: [VERSIONING] })]);
    expect(await statuses()).toEqual(['no_control', 'no_resources', 'unknown']);
    await fresh.send('a', passes);
    const passing = (await clauses()).filter(({ status }) => status === 'pass');
    expect(passing).toEqual((await clauses()).filter(({ controls }) => controls.includes(VERSIONING)));
    expect(passing.length).toBeGreaterThan(0);
    await fresh.send('b', [], { controls: [LOGGING] });
    expect(await statuses()).not.toContain('pass');
  });

  it('has the totals, by framework, control and workspace', async () => {
    const { api, params } = org;
    const counts = { pass: 3, fail: 1, unknown: 5, waived: 1 };
    const summary = await api(routes.getPosture, { params });
    expect(summary).toMatchObject({
      status: 'fail',
      counts,
      workspaces: { total: 3, quiet: 1, incomplete: 1 },
    });
    expect(summary.frameworks.find(({ label }) => label === 'soc2')).toMatchObject({
      counts,
      required: false,
    });
    const controls = async (query: object) => (await api(routes.listControlPosture, { params, query })).items;
    expect((await controls({ framework: 'soc2' }))[0]).toMatchObject({
      id: VERSIONING,
      counts: { fail: 1, unknown: 5, pass: 1 },
      failing_workspaces: 1,
    });
    expect(await controls({ control: VERSIONING, workspace: 'old' })).toMatchObject([
      { status: 'pass', counts: { pass: 1, fail: 0 } },
    ]);
    const names = async (query: object) =>
      (await api(routes.listWorkspaces, { params, query })).items.map(({ name }) => name);
    const queries = [
      { only: 'quiet' },
      { only: 'incomplete' },
      { only: 'failing' },
      { only: 'failing', control: LOGGING },
      { search: 'RO' },
      { search: '%' },
    ];
    expect(await Promise.all(queries.map(names))).toEqual([['old'], [ODD], ['prod'], [], ['prod'], []]);
  });

  it('has a trend, in which a day without an upload is as the one before', async () => {
    const { api, params, id, send } = await newOrg();
    await send('prod', fails);
    await t.db.postureDay.updateMany({ where: { organizationId: id }, data: { day: new Date(ago(3)) } });
    await send('prod', passes);
    const trend = async (query: object) =>
      (await api(routes.getPostureTrend, { params, query })).days.map(({ fail, pass }) => `${fail}/${pass}`);
    expect(await trend({ days: 5 })).toEqual(['0/0', '1/0', '1/0', '1/0', '0/1']);
    expect(await trend({ days: 2, framework: 'soc2' })).toEqual(['1/0', '0/1']);
    expect(await trend({ days: 1, control: LOGGING })).toEqual(['0/0']);
  });

  it('lists resources by every filter, and the same at any page size', async () => {
    const { api, params } = org;
    const { items: clauses } = await api(routes.getFrameworkPosture, {
      params: { ...params, label: 'soc2' },
    });
    const { clause } = clauses.find(
      ({ controls }) => controls.includes(ENCRYPTED) && !controls.includes(VERSIONING),
    )!;
    expect(await org.verdicts({ framework: 'soc2', clause, status: 'waived' })).toEqual([
      `prod aws_db_instance.db ${ENCRYPTED} waived`,
    ]);
    expect(await org.verdicts({ framework: 'soc2', clause, status: 'fail' })).toEqual([]);
    expect(await org.verdicts({ workspace: 'old', control: LOGGING })).toEqual([
      `old aws_s3_bucket.b ${LOGGING} pass`,
    ]);
    expect(await org.verdicts({ workspace: 'none' })).toEqual([]);
    expect(await refusalText(org.verdicts({ framework: 'soc3' }))).toMatch(/^400 .*soc2/);
    expect(await refusalText(org.verdicts({ clause }))).toBe('400 clause: needs a framework');

    for (const [route, length] of [
      [routes.listVerdicts, 10],
      [routes.listWorkspaces, 3],
      [routes.getWorkspaceImpact, 3],
    ] as const) {
      const paged: unknown[] = [];
      for (let cursor: string | null | undefined; cursor !== null;) {
        const page: { items: unknown[]; next_cursor: string | null } = await api(route, {
          params,
          query: { limit: 1, cursor },
        });
        paged.push(...page.items);
        cursor = page.next_cursor;
      }
      expect(paged).toHaveLength(length);
      expect(paged).toEqual((await api(route, { params })).items);
    }
  });

  it('is exported with names as text', async () => {
    const text = async (route: routes.Route, query: object) => (await org.file(route, query)).text();
    expect(await text(routes.exportVerdicts, { status: 'unknown' })).toContain(
      `\r\n"'=cmd|""x"";é😀","aws_s3_bucket.c[""Z""]",${VERSIONING},unknown,c0ffee1,`,
    );
    expect(
      JSON.parse(await text(routes.exportWorkspaces, { only: 'incomplete', format: 'jsonl' })),
    ).toMatchObject({ name: ODD, counts: { unknown: 5 } });
    expect(await text(routes.exportFrameworkPosture, {})).toMatch(
      /^clause,status,counts\.fail,.*\r\nA1\.\d,/,
    );
  });

  it("shows nothing of another tenant's, even of a workspace with the same name", async () => {
    const other = await newOrg();
    await other.send('prod', [bucket('theirs', { pass: [VERSIONING] })]);
    expect(await other.verdicts()).toEqual([`prod aws_s3_bucket.theirs ${VERSIONING} pass`]);
    expect((await other.api(routes.getPosture, other)).counts).toEqual({
      pass: 1,
      fail: 0,
      unknown: 0,
      waived: 0,
    });
    const reads = [
      routes.listWorkspaces,
      routes.exportWorkspaces,
      routes.exportVerdicts,
      routes.getWorkspaceImpact,
      routes.getAuditorFile,
    ];
    for (const route of reads) {
      const text = await (await other.file(route, { framework: 'soc2' })).text();
      expect(text).toContain('prod');
      expect(text).not.toMatch(/\bold\b|=cmd|aws_db_instance\.db/);
    }
    const [{ id }] = (await other.api(routes.listWorkspaces, other)).items;
    await other.api(routes.deleteWorkspace, { params: { ...other.params, id } });
    expect(await other.api(routes.getPosture, other)).toMatchObject({
      counts: { pass: 0 },
      workspaces: { total: 0 },
    });
    expect((await other.api(routes.listAuditEvents, other)).items[0]).toMatchObject({
      action: 'workspace.delete',
      target: 'prod',
    });
    expect(await org.verdicts({ workspace: 'prod' })).toHaveLength(3);
  });
});

describe('the impact on workspaces', () => {
  const MODULE = 'terraform-aws-modules/s3-bucket/aws';
  const served = (type: string, given: Partial<CheckedResource>) =>
    resource(`module.m["a.b"].${type}.this["c.d"]`, { module: MODULE, served: true, ...given });
  const draft = (org: Org, config: object) =>
    org.api(routes.putBaselineDraft, { params: org.params, body: { rules: [], ...config } });
  const named = (outcomes: routes.ImpactOutcomes) =>
    Object.entries(outcomes)
      .flatMap(([name, count]) => (count ? name : []))
      .join();
  const outcomes = async (org: Org, side: 'draft' | 'today' | 'newly' = 'draft') =>
    Object.fromEntries(
      (await org.api(routes.getWorkspaceImpact, org)).items.map((item) => [item.name, named(item[side])]),
    );
  const controls = [VERSIONING, LOGGING, ENCRYPTED];

  it('tells what stops a plan, what stops a check, what warns and what is fixed', async () => {
    const org = await newOrg();
    const cases = {
      root: bucket('a', { fail: [VERSIONING] }),
      public: served('aws_s3_bucket', { fail: [VERSIONING], served: false }),
      served: served('aws_s3_bucket', { fail: [VERSIONING] }),
      spared: served('aws_s3_bucket', { fail: [VERSIONING], unfixable: [VERSIONING] }),
      needsParams: served('aws_s3_bucket', { fail: [LOGGING] }),
      live: served('aws_db_instance', { fail: [ENCRYPTED] }),
      unknown: served('aws_s3_bucket', { unknown: [VERSIONING] }),
      passing: served('aws_s3_bucket', { pass: [VERSIONING], fail: ['s3_bucket_object_lock_enabled'] }),
    };
    for (const [name, one] of Object.entries(cases)) await org.send(name, [one]);
    const blocked = {
      root: 'blocks_check',
      public: 'blocks_check',
      served: 'blocks_plan',
      spared: 'blocks_plan',
      needsParams: 'blocks_plan',
      live: 'blocks_plan',
      unknown: 'unknown',
      passing: '',
    };

    await draft(org, { controls });
    expect(await outcomes(org)).toEqual(blocked);
    expect(await outcomes(org, 'newly')).toEqual(blocked);
    await draft(org, { controls, fix: true });
    expect(await outcomes(org)).toEqual({ ...blocked, served: 'fixed', live: 'blocks_check' });
    const control_overrides = [
      { controls: [LOGGING], params: { log_bucket: 'logs' } },
      { modules: [MODULE], mode: 'warn' },
    ];
    await draft(org, { controls, fix: true, control_overrides });
    expect(await outcomes(org)).toEqual({
      ...blocked,
      public: 'warns',
      served: 'fixed',
      spared: 'warns',
      needsParams: 'fixed',
      live: 'warns',
    });

    await org.api(routes.enforceBaseline, { params: org.params, body: {} });
    expect(new Set(Object.values(await outcomes(org, 'newly')))).toEqual(new Set(['']));
    // It still fails, though the fix is on.
    await org.send('served', [cases.served]);
    expect(await outcomes(org)).toMatchObject({ served: 'warns', needsParams: 'fixed' });
    await draft(org, { controls });
    const report = await org.api(routes.getWorkspaceImpact, {
      params: org.params,
      query: { only: 'newly_blocked' },
    });
    expect(report.workspaces).toMatchObject({ total: 8, blocked: 6, newly_blocked: 5, unknown: 1 });
    expect(report.items.map(({ name }) => name)).toEqual([
      'live',
      'needsParams',
      'public',
      'served',
      'spared',
    ]);
    expect(report.baseline_etag).toBe((await org.api(routes.getBaseline, org)).etag);
  });

  it("goes by the uploader's teams, and by the waivers that are in force now", async () => {
    const org = await newOrg();
    const { api, params } = org;
    await api(routes.createTeam, { params, body: { name: 'data' } });
    const { token } = await api(routes.createToken, {
      params,
      body: { name: 'data', kind: 'service', scopes: ['checks:upload'], teams: ['data'] },
    });
    await t.client(token)(routes.uploadCheck, { params, body: upload('team', fails) });
    await org.send('lapsed', [bucket('a', { waived: [VERSIONING] })]);
    await org.send('granted', [served('aws_s3_bucket', { fail: [VERSIONING] })]);
    await org.send('where', [bucket('a', { waived: [LOGGING] }), bucket('b', { fail: [LOGGING] })]);
    await org.send('root', [resource('aws_db_instance.db', { fail: [ENCRYPTED] })]);
    await org.send('needsDisable', [served('aws_db_instance', { waived: [ENCRYPTED] })]);
    await org.waive(VERSIONING, { modules: [MODULE] });
    await org.waive(LOGGING, { where: { path: 'bucket', in: ['a'] } });
    await org.waive(ENCRYPTED, {}, false);
    await draft(org, { controls, control_overrides: [{ teams: ['data'], mode: 'warn' }] });
    expect(await outcomes(org)).toEqual({
      team: 'warns',
      lapsed: 'blocks_check',
      granted: 'waived',
      where: 'blocks_check,waived',
      root: 'waived',
      needsDisable: 'blocks_plan',
    });
  });

  it('names what it knows nothing of', async () => {
    const org = await newOrg();
    const { api, params } = org;
    const putOurs = (prefix: string) =>
      api(routes.putOwnControl, { params: { ...params, id: 'ours' }, body: ownControl('ours', prefix) });
    const unjudged = async () =>
      Object.fromEntries(
        (await api(routes.getWorkspaceImpact, { params })).items.map((item) => [item.name, item.unjudged]),
      );
    const [silent, uploader] = [
      await org.createToken(),
      await org.createToken(['download', 'checks:upload']),
    ];
    await seedDownloads(t.db, org.id, [{ tokenId: silent.id }, { tokenId: uploader.id }]);
    await putOurs('acme-');
    await uploader.api(routes.uploadCheck, {
      params,
      body: upload('fresh', passes, { controls: [VERSIONING, 'ours'] }),
    });
    await org.send('quiet', [], { checked_at: ago(20), incomplete: ['errored'] });
    await draft(org, {
      controls: [VERSIONING, 'ours'],
      control_overrides: [{ controls: [VERSIONING], params: { elsewhere: true } }],
    });
    expect(await api(routes.getWorkspaceImpact, { params })).toMatchObject({
      workspaces: { total: 2, newly_blocked: 0, quiet: 1, incomplete: 1, unjudged: 1 },
      silent_callers: { total: 1, items: [{ token: { id: silent.id }, modules: 1 }] },
    });
    expect(await unjudged()).toEqual({ fresh: [], quiet: ['ours'] });

    await api(routes.enforceBaseline, { params, body: {} });
    await putOurs('other-');
    await draft(org, { controls: [VERSIONING, 'ours'] });
    expect((await unjudged()).fresh).toEqual(['ours', VERSIONING]);
  });
});

describe("the auditor's file", () => {
  let org: Org;
  const read = async (query: object = {}) =>
    (await org.file(routes.getAuditorFile, { framework: 'soc2', since: ago(40), ...query })).text();
  const rowsWith = (html: string, first: string) =>
    [...html.matchAll(/<tr><td>(.*?)<\/td><\/tr>/gs)]
      .map(([, row]) => row.split('</td><td>'))
      .filter(([cell]) => cell.split('\n')[0] === first);
  const sectionOf = (html: string, name: string) => html.split(`<h3>${name}</h3>`)[1].split('<h3>')[0];

  beforeAll(async () => {
    org = await newOrg();
    const run = (days: number, resources: CheckedResource[], given: Partial<CheckUpload> = {}) =>
      org.send('prod', resources, { checked_at: ago(days), commit: `day${days}`, ...given });
    const steady = bucket('steady', { pass: [VERSIONING], waived: [LOGGING] });
    await run(60, [bucket('before', { fail: [VERSIONING] })]);
    await run(45, [...passes, steady, bucket('removed', { fail: [VERSIONING] })]);
    await run(1, [...passes, steady]);
    await run(30, [...fails, steady]);
    await run(29, [...fails, steady]);
    await run(28, passes, { incomplete: ['targeted'] });
    await org.send('<script>"&', [bucket('x["<img src=//x>\u202e"]', { unknown: [LOGGING] })], {
      checked_at: ago(50),
    });
    const { workspace } = await org.send('hidden', fails);
    await org.api(routes.deleteWorkspace, { params: { ...org.params, id: workspace.id } });
    await org.waive(LOGGING);
  });

  it('is an attachment that an auditor may fetch, in which every name is text', async () => {
    const response = await org.file(
      routes.getAuditorFile,
      { framework: 'soc2' },
      (await org.addMember('auditor')).token,
    );
    expect(response.headers.get('content-disposition')).toMatch(
      /^attachment; filename="org-\w+-soc2-[\d-]+-to-[\d-]+\.html"$/,
    );
    const html = await response.text();
    const tags = new Set([...html.matchAll(/<(\w+)/g)].map(([, name]) => name));
    expect([...tags].sort().join(' ')).toBe(
      'body h1 h2 h3 head html li main meta p style table tbody td th thead title tr ul',
    );
    expect(html).toContain('<h3>&#60;script&#62;&#34;&#38;</h3>');
    expect(html).not.toContain('\u202e');
    expect(html).toMatch(
      /What this does not prove.*not about the cloud.*Forkless, model-labelled.*<p>End of the evidence\.<\/p>/s,
    );
  });

  it('does not let what failed during the period read as if it always passed', async () => {
    const html = await read();
    expect(rowsWith(html, 'aws_s3_bucket.a')).toEqual([
      [
        'aws_s3_bucket.a',
        'pass; failed earlier',
        expect.stringMatching(`^${VERSIONING}: A1`),
        expect.stringMatching(/^failed first at .*day30\), last at .*day28\)$/),
      ],
    ]);
    expect(rowsWith(html, 'aws_s3_bucket.removed')[0][1]).toBe('gone; failed earlier');
    expect(rowsWith(html, 'aws_s3_bucket.steady').map(([, verdict]) => verdict)).toEqual(['waived', 'pass']);
    expect(rowsWith(html, 'aws_s3_bucket.before')).toEqual([]);
    expect(rowsWith(html, VERSIONING)[0].slice(3)).toEqual(['pass; failed earlier', '2', '0', '0', '0', '2']);
    expect(rowsWith(html, 'The whole framework')[0].slice(1, 7)).toEqual([
      'unknown; failed earlier',
      '2',
      '0',
      '1',
      '1',
      '2',
    ]);
    expect(rowsWith(await read({ until: ago(20) }), 'aws_s3_bucket.a')[0][1]).toBe('fail');
    expect(rowsWith(await read({ since: ago(0.5) }), 'aws_s3_bucket.a')[0][1]).toBe('pass');
  });

  it('names the waivers in force, and the gaps', async () => {
    const html = await read();
    expect(html).toContain('<td>For &#60;now&#62;</td>');
    expect(await read({ until: ago(20) })).not.toContain('For &#60;now');
    expect(sectionOf(html, 'prod')).toMatch(
      /commit day1\).*Runs in the period: 4\..*No upload from.*Incomplete plans: 1 of its 4/s,
    );
    expect(sectionOf(html, '&#60;script&#62;&#34;&#38;')).toContain('No upload in the period');
    expect(html).toContain('deleted the workspace &#34;hidden&#34;');
    expect(html).not.toContain('beyond the retention');
    expect(await read({ since: ago(500), until: ago(100) })).toMatch(
      /beyond the retention.*Nothing was uploaded.*no evidence: no resource/s,
    );
    expect(
      (await org.file(routes.getAuditorFile, { framework: 'soc2', since: ago(1), until: ago(2) })).status,
    ).toBe(400);
  });

  it('loses what is past the retention', async () => {
    await expireEvidence(t.db, new Date(ago(35)));
    const html = await read();
    expect(html).not.toMatch(/aws_s3_bucket\.removed|&#60;script/);
    expect(sectionOf(html, 'prod')).toContain('Nothing is known of it before');
  });
});
