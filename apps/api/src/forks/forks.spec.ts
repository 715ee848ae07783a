import { sweepAnalyses } from '@forkless/builds/worker';
import {
  enforceBaseline,
  getForkImport,
  getUpgrades,
  listOwnRules,
  putBaselineDraft,
  putOwnRule,
  putUpstream,
  startForkImport,
  startUpgrades,
} from '@forkless/contracts';
import { Jobs } from '@forkless/jobs';
import { MANIFEST_FILE } from '@forkless/model';
import { type FakeRegistry, fakeRegistry, gitUpstream, waitFor } from '@forkless/testing';
import { pino } from 'pino';
import { type TestApi, testApi, type TestOrg } from '../fixtures/test-api';
import { analysisWorker } from './fixtures/analysis-worker';

const TOKEN = 'a-token-for-one-import';
const job = (input: string, more = '') =>
  `resource "terraform_data" "job" {\n  input = "${input}"\n${more}}\n`;
const other = 'resource "terraform_data" "other" {\n  input = 1\n}\n';
const ours = { 'main.tf': job('ours'), 'README.md': 'Ours.\n' };

const upstream = {
  'acme/job/null': {
    '0.9.0': { 'main.tf': job('older') + other },
    '1.0.0': { 'main.tf': job('theirs'), 'README.md': 'Theirs.\n' },
    '1.1.0': { 'main.tf': job('theirs') + other },
    '1.2.0-rc.1': { 'main.tf': other },
    '1.2.0': { 'main.tf': job('ours') + other },
    '2.0.0': { 'main.tf': job('third') + other },
  },
  'acme/long/null': Object.fromEntries(
    Array.from({ length: 13 }, (_, minor) => [
      `1.${minor}.0`,
      { 'main.tf': job('x') + (minor < 12 ? other : '') },
    ]),
  ),
};
const forks = {
  'team/job/null': {
    plain: ours,
    same: { 'main.tf': `# Only a comment.\r\n${job('theirs').replaceAll('\n', '\r\n')}` },
    nested: {
      'mods/job/main.tf': job('theirs', '  lifecycle {\n    ignore_changes = [input]\n  }\n'),
      'mods/job/logo.bin': Buffer.from([0, 255]),
      'mods/job/run.sh': 'true\n',
    },
    broken: { 'main.tf': 'resource "terraform_data" "job" {\n' },
    huge: { ...ours, 'data.txt': 'a line of data\n'.repeat(120_000) },
    served: { ...ours, [MANIFEST_FILE]: '{}' },
    empty: { 'notes.txt': 'Nothing.' },
  },
};

const logged: string[] = [];
let t: TestApi;
let org: TestOrg;
let host: FakeRegistry;
let url: string;

async function imported(body, { api, params } = org) {
  const { id } = await api(startForkImport, {
    params,
    body: { url, token: TOKEN, module: 'acme/job/null', ...body },
  });
  return ended(() => api(getForkImport, { params: { ...params, id } }));
}

async function tried(id, body = {}, { api, params } = org) {
  const started = await api(startUpgrades, { params: { ...params, id }, body });
  return ended(() => api(getUpgrades, { params: { ...params, id: started.id } }));
}

async function ended<T extends { status: string }>(read: () => Promise<T>): Promise<T> {
  await waitFor(async () => (await read()).status !== 'running');
  return read();
}

const refused = (field, text) => ({
  problem: { status: 400, errors: [{ field, message: expect.stringContaining(text) }] },
});

/** Every row of every table, the queue's included. */
async function wholeDatabase({ db }: TestApi) {
  const { rows } = await db.pool.query(
    `SELECT query_to_xml(format('SELECT t::text FROM %I.%I t', schemaname, tablename), true, true, '')::text AS text
     FROM pg_tables WHERE schemaname IN ('public', 'bullmq')`,
  );
  return rows.map(({ text }) => text).join('');
}

beforeAll(async () => {
  host = await fakeRegistry(forks, { token: TOKEN });
  url = `${host.url}/git/team/job/null`;
  const logger = pino({ level: 'debug' }, { write: (line) => void logged.push(line) });
  t = await testApi(
    { FORKLESS_UPSTREAM: gitUpstream(upstream).url, FORKLESS_PRIVATE_NETWORKS: '127.0.0.1/32' },
    logger,
  );
  org = await t.createOrg();
  await analysisWorker(t);
});

describe('importing a fork', () => {
  it('gives a rule for the nearest release, saves nothing, and keeps nothing of the token', async () => {
    const { result } = await imported({ ref: 'plain' });
    expect(result).toMatchObject({
      upstream: 'acme/job/null@1.0.0',
      found_by: 'nearest',
      edits: [{ where: 'terraform_data.job in main.tf', count: 1 }],
      left_out: ['README.md'],
      unexpressed: [],
      rule: {
        id: 'our_job',
        source: expect.stringContaining('/_/registry/acme/job/null?version=1.0.0&add_rules=our_job'),
        baseline_entry: expect.stringContaining("versions: '>= 1.0.0'"),
      },
    });
    expect((await org.api(listOwnRules, { params: org.params })).items).toEqual([]);
    await waitFor(async () => (await t.app.get(Jobs).count('analysis')) === 0);
    const kept = (await wholeDatabase(t)) + logged.join('');
    expect(kept).toContain('our_job');
    expect(kept).not.toMatch(new RegExp(`${TOKEN}|sealedToken`));

    await org.api(putOwnRule, { params: { ...org.params, id: 'our_job' }, body: { yaml: result.rule.yaml } });
    expect((await tried('our_job')).releases).toMatchObject([
      { version: '1.1.0', fit: { status: 'applies', changes: 1 } },
      { version: '1.2.0', fit: { status: 'no_longer_needed' } },
      {
        version: '2.0.0',
        fit: {
          status: 'clashes',
          clashes: [
            { edit: 1, where: 'terraform_data.job in main.tf', why: expect.stringContaining('third') },
          ],
        },
      },
    ]);
    expect((await imported({ ref: 'plain', version: '1.0.0' })).result.rule.id).toBe('our_job_2');
    await expect(imported({ rule_id: 'our_job' })).rejects.toMatchObject(
      refused('rule_id', 'Choose another'),
    );
  });

  it("takes a source's folder and ref, and names the built-in rule that makes an edit", async () => {
    const { result } = await imported({
      url: `git::${url}//mods/job?ref=nested`,
      module: 'acme/job/null@v1.0.0',
      rule_id: 'Kept',
      leave_out: ['*.sh'],
    });
    expect(result).toMatchObject({
      found_by: 'given',
      rule: { id: 'kept', yaml: expect.stringContaining('base64: AP8=') },
    });
    expect(result.left_out).toContain('run.sh');
    expect(result.built_in).toContainEqual(expect.objectContaining({ rule: 'lifecycle_ignore_changes' }));
  });

  it.each([
    ['any', []],
    ['none', ['source_refused']],
  ])('names the only host that the Baseline allows, where caller_rules is %s', async (permitted, codes) => {
    const strict = await t.createOrg();
    const { api, params } = strict;
    await api(putBaselineDraft, {
      params,
      body: { rules: [], own_host_only: true, caller_rules: permitted },
    });
    await api(enforceBaseline, { params, body: {} });
    const { result } = await imported({ ref: 'plain', version: '1.0.0' }, strict);
    expect(result.rule.source).toContain(`/_/${strict.slug}/`);
    expect(result.warnings.map(({ code }) => code)).toEqual(codes);
  });

  it('gives no rule for a fork that means the same, or that no rule can give', async () => {
    expect((await imported({ ref: 'same', version: '1.0.0' })).result).toMatchObject({
      rule: null,
      edits: [],
      unexpressed: [],
    });
    const { result } = await imported({ ref: 'huge', version: '1.0.0' });
    expect(result.rule).toBeNull();
    expect(result.unexpressed).not.toEqual([]);
  });

  it.each([
    [{ ref: 'plain', token: undefined }, 'If it is private, give a token'],
    [{ ref: 'plain', token: 'wrong' }, 'Check that the token may read it'],
    [{ ref: 'gone' }, 'no branch, tag or commit "gone"'],
    [{}, 'no default branch'],
    [{ ref: 'plain', url: '//elsewhere' }, 'it has no folder "elsewhere"'],
    [{ ref: 'plain', url: 'x' }, 'no git repository at this URL'],
    [{ ref: 'broken', version: '1.0.0' }, 'main.tf'],
    [{ ref: 'served' }, 'Run `forkless unfork`'],
    [{ ref: 'empty' }, 'no .tf or .tofu file'],
  ])('says why %j fails', async (body, text) => {
    expect(await imported({ ...body, url: url + (body.url ?? '') })).toMatchObject({
      status: 'failed',
      result: null,
      error: expect.stringContaining(text),
    });
  });

  it('refuses at once what can never work, without a request to the host', async () => {
    const before = host.requests.length;
    await expect(imported({ url: url.replace('//', `//me:${TOKEN}@`) })).rejects.toMatchObject(
      refused('url', 'give them as the token'),
    );
    await expect(imported({ url: `${url}?ref=a`, ref: 'b' })).rejects.toMatchObject(
      refused('ref', 'only one'),
    );
    await expect(imported({ ref: 'two words' })).rejects.toMatchObject(refused('ref', 'no name of a branch'));
    await expect(imported({ module: 'acme/none/null' })).rejects.toMatchObject(
      refused('module', 'no module'),
    );
    await expect(imported({ version: '7.0.0' })).rejects.toMatchObject(refused('version', '7.0.0'));
    expect(host.requests).toHaveLength(before);
  });

  it('holds the token only encrypted while it waits, limits the waiting, and fails an import whose job was lost', async () => {
    const idle = await testApi({
      FORKLESS_UPSTREAM: t.settings.upstream,
      FORKLESS_PRIVATE_NETWORKS: '127.0.0.1/32',
      FORKLESS_PREVIEWS_PER_MINUTE: '3',
    });
    const { api, params } = await idle.createOrg();
    const start = () =>
      api(startForkImport, { params, body: { url, token: TOKEN, module: 'acme/job/null' } }).catch(
        ({ problem }) => problem,
      );
    const answers = [];
    while (answers.length < 31) answers.push(await start());
    expect(answers[19].status).toBe('running');
    expect(answers[20]).toMatchObject({
      status: 429,
      detail: expect.stringContaining('limit of 20 waiting'),
    });
    expect(answers[30]).toMatchObject({
      status: 429,
      detail: expect.stringContaining('30 signed-in previews a minute'),
    });
    const stored = await wholeDatabase(idle);
    expect(stored).toContain('sealedToken');
    expect(stored).not.toContain(TOKEN);

    const { id } = answers[0];
    await idle.db.pool.query('DELETE FROM bullmq.job');
    await idle.db.analysis.update({ where: { id }, data: { createdAt: new Date(Date.now() - 60_000) } });
    await sweepAnalyses(idle.db, await analysisWorker(idle));
    expect((await ended(() => api(getForkImport, { params: { ...params, id } }))).error).toContain(
      'Start it again',
    );
  });
});

describe('later releases', () => {
  const set = (name) => ({
    match: { resource: 'terraform_data', name },
    set: { path: 'triggers_replace', value: '1' },
  });
  const save = (id, rule, { api, params } = org) =>
    api(putOwnRule, { params: { ...params, id }, body: { title: 'T', ...rule } });

  it('come ten at a time, and are tried once until the rule changes', async () => {
    await save('both', { edits: [set('job'), set('other')] });
    await expect(tried('both')).rejects.toMatchObject(refused('from', 'based_on'));
    const first = await tried('both', { from: 'acme/long/null@1.0.0' });
    expect(first).toMatchObject({ remaining: 2, next_from: 'acme/long/null@1.10.0' });
    expect(first.releases.map(({ fit }) => fit.status)).toEqual(Array(10).fill('applies'));
    const last = await tried('both', { from: first.next_from });
    expect(last).toMatchObject({
      next_from: null,
      releases: [
        { version: '1.11.0' },
        { version: '1.12.0', fit: { status: 'applies_in_part', missed: [2] } },
      ],
    });
    expect((await tried('both', { from: first.next_from })).id).toBe(last.id);
    await save('both', { edits: [set('job')] });
    expect((await tried('both', { from: first.next_from })).releases[1].fit.status).toBe('applies');
    expect(await tried('both', { from: 'acme/long/null@1.12.0' })).toMatchObject({
      status: 'done',
      releases: [],
    });
  });

  it("need the rule's parameters", async () => {
    await save('named', {
      based_on: 'acme/job/null@1.2.0',
      params: { size: { type: 'number' } },
      edits: [set('job')],
    });
    await expect(tried('named')).rejects.toMatchObject(refused('params.size', 'needs a value'));
    expect((await tried('named', { params: { size: 1 } })).releases).toMatchObject([
      { fit: { status: 'applies' } },
    ]);
  });

  it("come from the organization's own upstream, and one that cannot be fetched is tried again", async () => {
    const own = await t.createOrg();
    const registry = await fakeRegistry({ 'acme/job/null': { '5.0.0': { 'main.tf': job('x') } } });
    await own.api(putUpstream, { params: { ...own.params, namespace: 'acme' }, body: { url: registry.url } });
    await save('mine', { based_on: 'acme/job/null@1.0.0', edits: [set('job')] }, own);
    registry.fault = 'cut-off';
    expect((await tried('mine', {}, own)).releases).toEqual([
      { version: '5.0.0', fit: null, error: expect.stringContaining('unavailable') },
    ]);
    registry.fault = null;
    expect((await tried('mine', {}, own)).releases).toMatchObject([
      { fit: { status: 'applies' }, error: null },
    ]);
  });
});
