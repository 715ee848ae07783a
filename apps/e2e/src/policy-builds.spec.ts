import {
  createClient,
  diffBaseline,
  enforceBaseline,
  getBuild,
  getControl,
  getFramework,
  getImpactReport,
  getModuleInterface,
  getOrgPreview,
  getPreview,
  listBuilds,
  listDownloads,
  listNestedPins,
  previewRules,
  putBaselineDraft,
  putOwnRule,
  putRuleset,
  putUpstream,
  repinNestedModules,
  startImpactReport,
  startOrgPreview,
  startPreview,
} from '@forkless/contracts';
import { fakeRegistry, freePort, serve, startForkless, waitFor } from '@forkless/testing';
import { gunzipSync } from 'node:zlib';
import { IGNORE_TAGS, PROTECT, STORE, storeModule, tenant } from './fixtures/policy-modules';

const [EMPTY, CALLER, SLOW, GIT_CALLER] = ['empty', 'caller', 'slow', 'git-caller'].map(
  (name) => `example/${name}/aws`,
);
let forkless;
let upstream;
let secondUrl;
let anyone;
let org;
let orgs = 0;

beforeAll(async () => {
  upstream = await fakeRegistry({
    [STORE]: { '1.0.0': storeModule('1.0.0'), '1.1.0': storeModule('1.1.0') },
    [EMPTY]: { '1.0.0': { 'main.tf': 'variable "a" {}\n' } },
    [CALLER]: {
      '1.0.0': { 'main.tf': `module "store" {\n  source  = "${STORE}"\n  version = "~> 1.1"\n}\n` },
    },
    [GIT_CALLER]: {
      '1.0.0': { 'main.tf': 'module "far" {\n  source = "git::https://example.invalid/far"\n}\n' },
    },
    [SLOW]: { '1.0.0': storeModule('1.0.0'), '2.0.0': { 'main.tf': 'a = \n' } },
  });
  forkless = await startForkless({
    env: { FORKLESS_UPSTREAM: upstream.url, FORKLESS_PRIVATE_NETWORKS: '127.0.0.1/32' },
  });
  anyone = createClient({ baseUrl: `${forkless.url}/api/v1` });
  const port = String(await freePort());
  await serve({ ...forkless.env, FORKLESS_PORT: port }, ['api']);
  secondUrl = `http://127.0.0.1:${port}`;
});

async function newOrg() {
  const slug = `org-${++orgs}`;
  org = tenant(slug, await forkless.createOrg(slug));
}

const get = (path, url = forkless.url) =>
  fetch(`${url}/v1/modules/${path}`, { headers: { authorization: `Bearer ${org.token}` } });

async function locate(module, version = '1.0.0', url = forkless.url) {
  const response = await get(`${module}/${version}/download`, url);
  expect([response.status, await response.text()]).toEqual([204, '']);
  return response.headers.get('x-terraform-get');
}

const unpacked = async (location) => gunzipSync(await (await fetch(location)).arrayBuffer()).toString();

async function settled(call, route, { id }) {
  await waitFor(async () => (await call(route, { params: { id } })).status !== 'running');
  return call(route, { params: { id } });
}

describe('downloads', () => {
  beforeAll(newOrg);

  it('obey an Enforce at once, on a process that is busy serving the old Baseline', async () => {
    let busy = true;
    const load = (async () => {
      while (busy) await locate(STORE, '1.0.0', secondUrl);
    })();
    try {
      for (const rule of [PROTECT, IGNORE_TAGS, PROTECT]) {
        const { id } = await org.enforce({ rules: [{ rule }] });
        expect(await unpacked(await locate(STORE, '1.0.0', secondUrl))).toContain(`"snapshot_id": "${id}"`);
      }
    } finally {
      busy = false;
      await load;
    }
  });

  it('wait at the archive for a slow build, and note when it fails', async () => {
    await get(`${SLOW}/versions`);
    upstream.fault = 'slow';
    const byUrl = fetch(`${forkless.url}/${SLOW}?version=2.0.0&terraform-get=1`, {
      headers: { authorization: `Bearer ${org.token}` },
    });
    const [good, broken] = await Promise.all([locate(SLOW), locate(SLOW, '2.0.0')]);
    expect(good).not.toContain('checksum');
    const archive = unpacked(good);
    upstream.fault = null;
    expect(await archive).toContain('aws_s3_bucket');
    expect((await fetch(broken, { method: 'HEAD' })).status).toBe(422);
    // The URL form can wait for longer, so its user reads why.
    expect((await byUrl).headers.get('x-terraform-get')).toMatch(/^ERROR 422: .* does not parse/);
    const { items } = await org.call(listDownloads, { query: { module: SLOW } });
    expect(items.map(({ version, outcome }) => `${version} ${outcome}`).sort()).toEqual([
      '1.0.0 served',
      '2.0.0 refused',
      '2.0.0 refused',
    ]);
    expect(await locate(SLOW)).toMatch(/\?checksum=sha256:[0-9a-f]{64}$/);
  });

  it("describe a module as the public registry's API does", async () => {
    const root = { inputs: [{ name: 'name', required: false }], outputs: [{ name: 'id' }] };
    expect(await (await get(STORE)).json()).toMatchObject({
      id: `${STORE}/1.1.0`,
      versions: ['1.0.0', '1.1.0'],
      root,
    });
    expect(await (await get(`${STORE}/1.0.0`)).json()).toMatchObject({
      version: '1.0.0',
      published_at: expect.any(String),
    });
    const params = { ns: 'example', name: 'store', provider: 'aws', version: 'v1.0.0' };
    expect(await org.call(getModuleInterface, { params })).toMatchObject({ version: '1.0.0', root });
  });

  it('are refused for an unpatched call when the Baseline says so', async () => {
    await locate(GIT_CALLER);
    await org.enforce({ refuse_unpatched_calls: true });
    const response = await get(`${GIT_CALLER}/1.0.0/download`);
    expect([response.status, await response.text()]).toEqual([403, expect.stringContaining('far')]);
  });

  it('keep a nested range pinned until an admin moves it', async () => {
    expect(await unpacked(await locate(CALLER))).toContain('# 1.1.0');
    upstream.publish(STORE, '1.2.0', storeModule('1.2.0'));
    expect((await org.call(listNestedPins)).items).toMatchObject([{ module: STORE, version: '1.1.0' }]);
    expect(await unpacked(await locate(CALLER, '1.0.0', secondUrl))).toContain('# 1.1.0');
    expect((await org.call(repinNestedModules)).moved).toMatchObject([{ from: '1.1.0', to: '1.2.0' }]);
    expect(await unpacked(await locate(CALLER, '1.0.0', secondUrl))).toContain('# 1.2.0');
  });

  it('pin a nested range to what the Baseline allows, also when it is pinned anew', async () => {
    await newOrg();
    await org.enforce({ allowed_modules: [{ module: CALLER }, { module: STORE, versions: '< 1.2' }] });
    upstream.publish(STORE, '1.2.0', storeModule('1.2.0'));
    expect(await unpacked(await locate(CALLER))).toContain('# 1.1.0');
    expect((await org.call(repinNestedModules)).moved).toEqual([]);
    expect((await org.call(listNestedPins)).items).toMatchObject([{ version: '1.1.0' }]);
  });

  it("are refused when a caller ignores the tags that the Baseline's rule sets", async () => {
    await newOrg();
    const edits = [
      { match: { resource: 'aws_s3_bucket' }, set: { path: 'tags.Owner', value: '"platform"' } },
    ];
    await org.call(putOwnRule, { params: { id: 'owner' }, body: { title: 'Owner', edits } });
    await org.enforce({ rules: [{ rule: 'owner' }] });
    const response = await fetch(`${forkless.url}/${STORE}?add_rules=${IGNORE_TAGS}&terraform-get=1`, {
      headers: { authorization: `Bearer ${org.token}` },
    });
    expect(response.headers.get('x-terraform-get')).toMatch(
      /^ERROR 403: .*lifecycle_ignore_tags.*Baseline's rule 'owner'/,
    );
  });

  it('keep a file named __proto__, from its pin to the manifest and the report', async () => {
    const module = 'example/odd/aws';
    upstream.publish(module, '1.0.0', {
      ['__proto__']: 'kept',
      'a/__proto__/main.tf': storeModule('')['main.tf'],
    });
    await newOrg();
    await org.enforce({ rules: [{ rule: PROTECT }] });
    const archive = await unpacked(await locate(module));
    expect(archive).toMatch(/(^|\0)__proto__\0[^]*\0kept\0/);
    expect(archive).toMatch(/"__proto__": "[0-9a-f]{64}"/);
    const [{ id }] = (await org.call(listBuilds, { query: { module } })).items;
    const { report } = await org.call(getBuild, { params: { id } });
    expect(Object.keys(report.manifest.files)).toContain('__proto__');
    expect(report.files).toMatchObject([{ path: 'a/__proto__/main.tf' }]);
  });
});

it('reports the impact of a draft on what was downloaded, and warms it at Enforce', async () => {
  await newOrg();
  for (const module of [STORE, STORE, EMPTY, SLOW, CALLER]) await locate(module);
  const draft = {
    rules: [{ rule: PROTECT }],
    allowed_modules: [{ module: STORE, versions: '1.0.0' }, { module: EMPTY }, { module: CALLER }],
  };
  const { etag } = await org.call(putBaselineDraft, { body: draft });
  const report = await settled(org.call, getImpactReport, await org.call(startImpactReport));
  expect(report).toMatchObject({ done: 4, total: 4, baseline_etag: etag });
  expect(report.items).toMatchObject([
    {
      module: STORE,
      downloads: 2,
      status: 'changed',
      files: ['main.tf'],
      outcomes: [{ id: PROTECT, after: 'enforced' }],
    },
    { module: CALLER, status: 'failed', message: expect.stringContaining(STORE) },
    { module: EMPTY, status: 'unchanged' },
    { module: SLOW, status: 'refused', message: expect.stringContaining('does not allow') },
  ]);

  const stored = async () =>
    (await org.call(listBuilds, { query: { module: EMPTY, status: 'succeeded' } })).items;
  const before = (await stored()).length;
  await org.call(enforceBaseline);
  await waitFor(async () => (await stored()).length > before);
  expect(await locate(EMPTY)).toContain((await stored())[0].id);
});

describe('modes and fixes', () => {
  const [VERSIONED, LOGGED] = ['s3_bucket_versioning_enabled', 's3_bucket_logging_enabled'];
  const byUrl = async (query, label = 'soc2') => {
    const url = `${forkless.url}/_/${label}/${STORE}?version=1.0.0&${query}&terraform-get=1`;
    return (await fetch(url, { headers: { authorization: `Bearer ${org.token}` } })).headers.get(
      'x-terraform-get',
    );
  };
  beforeEach(newOrg);

  it('come from a source or its ruleset, but never weaken the Baseline', async () => {
    const code = await unpacked(await byUrl('mode=warn&fix=true'));
    expect(code).toContain('resource "aws_s3_bucket_versioning"');
    expect(code).not.toContain('precondition {');

    await org.enforce({ controls: [VERSIONED], fix: true });
    expect(await byUrl('mode=warn', org.slug)).toMatch(
      /^ERROR 403: The Baseline blocks on s3_bucket_versioning/,
    );
    expect(await byUrl('fix=false', org.slug)).toMatch(/^ERROR 403: The Baseline fixes s3_bucket_versioning/);
    const control_overrides = [{ controls: [LOGGED], params: { log_bucket: 'our-logs' } }];
    await org.call(putRuleset, { params: { name: 'logs' }, body: { rules: [], control_overrides } });
    expect(await unpacked(await byUrl('ruleset=logs'))).toMatch(/target_bucket += "our-logs"/);
  });

  it('say what ending them destroys, at Enforce, at a stop and in the impact report', async () => {
    const deletes = {
      control: VERSIONED,
      effect: 'deletes',
      resource: expect.stringMatching(/^aws_s3_bucket_versioning/),
    };
    await org.enforce({ controls: [VERSIONED], control_overrides: [{ controls: [VERSIONED], fix: true }] });
    await locate(STORE);
    const fix_effects = { now: [deletes], later: [] };
    expect(await org.call(diffBaseline, { query: { to: 'none' } })).toMatchObject({ fix_effects });
    expect(await org.call(putBaselineDraft, { body: { rules: [], controls: [VERSIONED] } })).toMatchObject({
      fix_effects,
    });
    const report = await settled(org.call, getImpactReport, await org.call(startImpactReport));
    expect(report).toMatchObject({ fix_effects, items: [{ status: 'changed', fix_effects }] });
  });

  it('are previewed, with a source line only if one leads to that build', async () => {
    const asked = { module: STORE, version: '1.0.0', framework: 'soc2', mode: 'warn', fix: true };
    const started = await org.call(startOrgPreview, { body: asked });
    expect(started.sources).toMatchObject({
      registry: { source: null },
      url: { source: expect.stringMatching(/&mode=warn&fix=true$/) },
    });
    const { controls } = (await settled(org.call, getOrgPreview, started)).result;
    expect(controls[VERSIONED]).toMatchObject({
      mode: 'warn',
      verdict: 'fixed',
      fixes: [{ unified: expect.any(String) }],
    });
    expect(controls[LOGGED].missing_params).toEqual(['log_bucket']);

    const body = { ...asked, params: { [LOGGED]: { log_bucket: 'our-logs' } } };
    expect((await anyone(startPreview, { body })).sources.url.reason).toContain(
      `Save ${LOGGED} in a ruleset`,
    );
    const params = { ns: 'example', name: 'store', provider: 'aws', version: '1.0.0' };
    const preview = (param) =>
      anyone(previewRules, { params, query: { framework: 'soc2', mode: 'warn', fix: true, param } });
    expect((await preview(`${LOGGED}.log_bucket=our-logs`)).controls[LOGGED].fixes[0].unified).toContain(
      'our-logs',
    );
    await expect(preview(`${LOGGED}.logbucket=a`)).rejects.toThrow("Did you mean 'log_bucket'?");
  });

  it('are described in the catalog', async () => {
    const aurora = 'rds_db_cluster_encryption_at_rest_enabled';
    expect(await anyone(getControl, { params: { id: aurora } })).toMatchObject({
      joined: expect.arrayContaining(['soc2']),
      remedy: expect.any(String),
      no_remedy: null,
      replaces: { aws_rds_cluster: expect.arrayContaining(['storage_encrypted']) },
    });
    expect((await anyone(getControl, { params: { id: LOGGED } })).params).toHaveProperty('log_bucket');
    expect(await anyone(getFramework, { params: { label: 'soc2' } })).toMatchObject({
      joined: expect.arrayContaining([aurora]),
      twins: { [aurora]: ['rds_db_instance_encryption_at_rest_enabled'] },
    });
  });
});

describe('previews', () => {
  const params = { ns: 'example', name: 'caller', provider: 'aws', version: '1.0.0' };

  it('show anyone the rules and controls of a module and what it vendors', async () => {
    const { outcomes, controls, files } = await anyone(previewRules, {
      params,
      query: { rules: PROTECT, framework: 'soc2' },
    });
    expect(outcomes).toMatchObject({ [PROTECT]: { outcome: 'enforced', caution: expect.any(String) } });
    expect(Object.values(controls).map(({ outcome }) => outcome)).toContain('enforced');
    expect(files.find(({ path }) => path.endsWith(`${STORE}/main.tf`)).unified).toContain(
      '+    prevent_destroy = true',
    );
    await expect(anyone(previewRules, { params, query: { rules: 'nope' } })).rejects.toThrow(
      /^rules: Unknown rule/,
    );
  });

  it('show a missing parameter as an outcome', async () => {
    const body = { module: STORE, rules: [{ rule: 'tags_require_keys' }] };
    const { result } = await settled(anyone, getPreview, await anyone(startPreview, { body }));
    expect(result).toMatchObject({
      servable: false,
      outcomes: { tags_require_keys: { outcome: 'not_configured' } },
    });
  });

  it('try the draft and an unsaved rule, for the organization alone', async () => {
    await newOrg();
    await org.call(putBaselineDraft, { body: { rules: [{ rule: PROTECT }] } });
    const yaml =
      'id: forced\ntitle: Forced\nedits:\n  - match: { resource: aws_s3_bucket }\n    set: { path: force_destroy, value: true }\n';
    const started = await org.call(startOrgPreview, {
      body: { module: STORE, baseline: 'draft', rule_yaml: yaml },
    });
    const { result } = await settled(org.call, getOrgPreview, started);
    expect(result.outcomes).toMatchObject({
      forced: { outcome: 'enforced' },
      [PROTECT]: { outcome: 'enforced' },
    });
    await expect(anyone(getPreview, { params: { id: started.id } })).rejects.toThrow(/There is no preview/);
  });

  it("read the organization's own upstream, which the public preview does not know", async () => {
    const inHouse = await fakeRegistry({ 'inhouse/store/aws': { '3.0.0': storeModule('3.0.0') } });
    await org.call(putUpstream, { params: { namespace: 'inhouse' }, body: { url: inHouse.url } });
    const body = { module: 'inhouse/store/aws', rules: [{ rule: PROTECT }] };
    const { result } = await settled(org.call, getOrgPreview, await org.call(startOrgPreview, { body }));
    expect(result).toMatchObject({ version: '3.0.0', outcomes: { [PROTECT]: { outcome: 'enforced' } } });
    await expect(anyone(startPreview, { body })).rejects.toMatchObject({ problem: { status: 404 } });
  });
});
