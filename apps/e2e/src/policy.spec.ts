import { once } from 'node:events';
import { createServer } from 'node:http';
import {
  approveWaiver,
  createToken,
  putOwnRule,
  putRuleset,
  requestWaiver,
  resolveCalls,
  revokeToken,
  revokeWaiver,
  rollBackBaseline,
  stopBaseline,
} from '@forkless/contracts';
import { clients, gitUpstream, onCleanUp, startForkless, waitFor, workspace } from '@forkless/testing';
import { moduleCall } from './fixtures/cluster-module';
import { IGNORE_TAGS, PROTECT, refreshed, STORE, storeModule, tenant } from './fixtures/policy-modules';

const HOST = 'registry.forkless.localhost';
const providerRequests = [];
let forkless;

/** Knows one provider, whose checksums are missing: enough to see where a client's look-ups go. */
const providers = createServer((request, response) => {
  providerRequests.push({ url: request.url, authorization: request.headers.authorization });
  const platform = request.url.split('/').slice(-2);
  const answer = request.url.endsWith('/versions')
    ? { versions: [{ version: '1.0.0', protocols: ['5.0'] }] }
    : {
        os: platform[0],
        arch: platform[1],
        shasum: '0'.repeat(64),
        download_url: '/zip',
        shasums_url: '/sums',
      };
  if (!request.url.startsWith('/v1/providers/example/thing/')) response.statusCode = 404;
  response.end(JSON.stringify(answer));
});

beforeAll(async () => {
  await once(providers.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => providers.close().closeAllConnections());
  const providersUrl = `http://127.0.0.1:${providers.address().port}`;
  const versions = Object.fromEntries(
    ['1.0.0', '1.1.0', '2.0.0'].map((version) => [version, storeModule(version)]),
  );
  forkless = await startForkless({
    env: {
      FORKLESS_UPSTREAM: gitUpstream({ [STORE]: versions }).url,
      FORKLESS_PROVIDER_REGISTRY: providersUrl,
    },
  });
});

describe.each(clients)('policy, as %s meets it', (client) => {
  let acme;
  let globex;

  beforeAll(async () => {
    const create = async (slug) => tenant(slug, await forkless.createOrg(slug));
    [acme, globex] = await Promise.all([create(`acme-${client}`), create(`globex-${client}`)]);
  });

  const checkout = (token, { label = 'registry', module = STORE, version = '1.0.0' } = {}) =>
    workspace(client, {
      files: {
        'main.tf': moduleCall('it', `${label}.forkless.localhost/${module}`, `version = "${version}"`),
      },
      cliConfig: forkless.cliConfig(label, token),
    });

  async function refusal(ws) {
    const { code, output } = await ws.run('get', '-update');
    expect(code).toBe(1);
    return output;
  }

  async function waive(expiresAt, body = {}) {
    const request = { target: PROTECT, modules: [STORE], reason: 'Rebuild', expires_at: expiresAt };
    const { id } = await acme.call(requestWaiver, { body: request });
    return acme.call(approveWaiver, { params: { id }, body });
  }

  it('gives two organizations their own Baselines for one source line', async () => {
    const snapshot = await acme.enforce({ rules: [{ rule: PROTECT }] });
    await globex.enforce({ rules: [{ rule: IGNORE_TAGS, params: { keys: ['Cost'] } }] });
    const ours = await refreshed(checkout(acme.token));
    const theirs = await refreshed(checkout(globex.token));
    expect(ours.code).toContain('prevent_destroy = true');
    expect(ours.code).not.toContain('Cost');
    expect(ours.manifest).toMatchObject({ organization: acme.slug, posture: { snapshot_id: snapshot.id } });
    expect(theirs.code).toContain('tags["Cost"]');
    expect(theirs.code).not.toContain('prevent_destroy');

    const { calls } = await acme.call(resolveCalls, {
      body: { calls: [{ host: HOST, module: STORE, version: '1.0.0' }] },
    });
    expect(calls[0].rules_hash).toBe(ours.manifest.posture.rules_hash);
  });

  it('follows Enforce, roll back and stop', async () => {
    const ws = checkout(acme.token, { label: acme.slug });
    const { number } = await acme.enforce({ rules: [{ rule: PROTECT }] });
    await acme.enforce({ rules: [{ rule: IGNORE_TAGS }] });
    expect((await refreshed(ws)).manifest.operational_rules).toMatchObject([
      { rule: IGNORE_TAGS, origin: 'baseline' },
    ]);
    await acme.call(rollBackBaseline, { body: { snapshot: number } });
    expect((await refreshed(ws)).manifest.operational_rules).toMatchObject([
      { rule: PROTECT, outcome: 'enforced' },
    ]);
    await acme.call(stopBaseline);
    expect((await refreshed(ws)).code).toBe(storeModule('1.0.0')['main.tf']);
  });

  it('applies a ruleset with an own rule, at the newest allowed version of a range', async () => {
    const edits = [
      { match: { resource: 'aws_s3_bucket' }, set: { path: 'force_destroy', value: '{{ params.on }}' } },
    ];
    await acme.call(putOwnRule, {
      params: { id: 'forced' },
      body: { title: 'Forced', params: { on: { type: 'bool' } }, edits },
    });
    await acme.call(putRuleset, {
      params: { name: 'scratch-pad' },
      body: { rules: [{ rule: 'forced', params: { on: true } }] },
    });
    await acme.enforce({
      rules: [{ rule: IGNORE_TAGS }],
      allowed_modules: [{ module: STORE, versions: '< 2.0' }],
    });
    const module = 'example--scratch-pad/store/aws';
    const { code, manifest } = await refreshed(
      checkout(acme.token, { label: acme.slug, module, version: '>= 1.0' }),
    );
    expect(code).toMatch(/^# 1\.1\.0[^]*force_destroy = true/);
    expect(manifest.operational_rules).toMatchObject([
      { rule: 'forced', origin: 'ruleset', defined_by: 'organization', ruleset: { name: 'scratch-pad' } },
      { rule: IGNORE_TAGS, origin: 'baseline' },
    ]);
  });

  it('leaves a Baseline rule out only while a waiver is in force', async () => {
    await acme.enforce({ rules: [{ rule: PROTECT }] });
    await acme.call(putRuleset, { params: { name: 'rebuild' }, body: { rules: [], disable: [PROTECT] } });
    const asking = checkout(acme.token, { module: 'example--rebuild/store/aws' });
    expect(await refusal(asking)).toMatch(/The Baseline requires .* no approved waiver/);

    const { id } = await waive('2999-01-01');
    const { code, manifest } = await refreshed(asking);
    expect(code).not.toContain('prevent_destroy');
    expect(manifest.operational_rules).toMatchObject([
      { outcome: 'waived', waiver: { id, reason: 'Rebuild' } },
    ]);
    await acme.call(revokeWaiver, { params: { id } });

    const automatic = await waive('2999-01-01', { automatic: true });
    const plain = checkout(acme.token);
    expect((await refreshed(plain)).code).not.toContain('prevent_destroy');
    await acme.call(revokeWaiver, { params: { id: automatic.id } });

    const end = Date.now() + 2000;
    await waive(new Date(end).toISOString(), { automatic: true });
    await refreshed(plain);
    await waitFor(() => Date.now() > end);
    expect((await refreshed(plain)).code).toContain('prevent_destroy');
    expect(await refusal(asking)).toMatch(/its waiver for example\/store\/aws expired/);
  });

  it('says why a host refuses', async () => {
    await acme.enforce({ own_host_only: true });
    expect(await refusal(checkout(acme.token))).toContain(
      `Change the source's host from 'registry' to '${acme.slug}'`,
    );
    expect(await refusal(checkout(globex.token, { label: acme.slug }))).toContain(
      'takes only its own tokens',
    );
    const source = `${forkless.url}/_/${acme.slug}/${STORE}?add_rules=${PROTECT}`;
    const ws = workspace(client, {
      files: { 'main.tf': moduleCall('it', source) },
      netrc: forkless.netrc(acme.token),
    });
    expect(await refusal(ws)).toContain(`does not permit adding the rule '${PROTECT}'`);
  });

  it('stops serving a revoked token', async () => {
    const { id, token } = await globex.call(createToken, { body: { name: 'ci' } });
    const ws = checkout(token);
    await refreshed(ws);
    await globex.call(revokeToken, { params: { id } });
    expect(await refusal(ws)).toMatch(/401 The access token was revoked/);
  });

  it('mirrors the public registry, and keeps the token from it', async () => {
    await acme.enforce({ rules: [{ rule: PROTECT }] });
    const name = client === 'tofu' ? 'registry.opentofu.org' : 'registry.terraform.io';
    const config = `host "${name}" {
  services = {
    "modules.v1"   = "${forkless.url}/_/${acme.slug}/v1/modules/"
    "providers.v1" = "${forkless.url}/_/mirror/${name}/v1/providers/"
  }
}
credentials "${name}" { token = "${acme.token}" }
`;
    const mirrored = (main) =>
      workspace(client, {
        files: { 'main.tf': main, 'mirror.tfrc': config },
        env: { TF_CLI_CONFIG_FILE: 'mirror.tfrc' },
      });
    expect((await refreshed(mirrored(moduleCall('it', STORE, 'version = "~> 1.0"')))).code).toContain(
      'prevent_destroy',
    );

    providerRequests.length = 0;
    await mirrored(
      'terraform {\n  required_providers {\n    thing = { source = "example/thing" }\n  }\n}\n',
    ).run('init');
    const urls = providerRequests.map(({ url }) => url.replace(/download.*/, 'download'));
    expect([...new Set(urls)]).toEqual([
      '/v1/providers/example/thing/versions',
      '/v1/providers/example/thing/1.0.0/download',
      '/sums',
    ]);
    expect(providerRequests.filter(({ authorization }) => authorization)).toEqual([]);
  });
});
