import * as routes from '@forkless/contracts';
import { locateSource } from '@forkless/module-source';
import { fakeRegistry, gitUpstream } from '@forkless/testing';
import { type TestApi, testApi, type TestOrg } from '../fixtures/test-api';
import { ModuleDescriptions } from '../modules/module-descriptions';

const credential = 'the-private-credential';
const files = { 'main.tf': '' };
let t: TestApi;
let org: TestOrg;
let monorepo: string;

async function identify(asker: TestOrg, ...sources: string[]) {
  const { api } = await asker.createToken(['download']);
  const body = { calls: [], git_sources: sources.map((source) => ({ source, provider: 'aws' })) };
  return (await api(routes.resolveCalls, { params: asker.params, body })).git_sources;
}

beforeAll(async () => {
  const shared = gitUpstream({ 'pub/net/aws': { 'v1.0': files, 'v2.0.0': files, 'v2.1.0': files } });
  t = await testApi({ FORKLESS_UPSTREAM: shared.url, FORKLESS_PRIVATE_NETWORKS: '127.0.0.1/32' });
  org = await t.createOrg();
  const tags = { 'net/v1.0.0': { 'modules/net/main.tf': '' } };
  monorepo = `${(await fakeRegistry({ 'corp/all/git': tags }, { token: credential })).url}/git/corp/all/git`;
  await org.api(routes.putUpstream, {
    params: { ...org.params, namespace: 'corp' },
    body: { url: `git+${monorepo}//modules/{name}?ref={name}/v{version}`, credential },
  });
  // This tier has no worker to fetch a release.
  const report = {
    manifest: { module: { commit: 'c0ffee', upstream_digest: 'sha256:0' } },
    pinned_calls: [],
    warnings: [],
  };
  jest.spyOn(t.app.get(ModuleDescriptions), 'describe').mockResolvedValue(report as never);
});

it("finds a source in the organization's upstream with a download token, and for no other tenant", async () => {
  const source = `git::${monorepo}.git//modules/net/sub?ref=net/v1.0.0`;
  expect(await identify(org, source)).toMatchObject([
    {
      module: 'corp/net/aws',
      release: { version: '1.0.0', folder: 'modules/net', subdir: 'sub', commit: 'c0ffee', doubt: null },
    },
  ]);
  expect(await identify(await t.createOrg(), source)).toEqual([
    { module: null, release: null, refusal: null },
  ]);
});

it('tells of each GitHub source what is served, and what is in doubt', async () => {
  const answers = await identify(
    org,
    ...['v1.0', 'v2', 'v3.0.0', 'main'].map((ref) => `github.com/pub/terraform-aws-net?ref=${ref}`),
    'github.com/pub/terraform-aws-private?ref=v1.0.0',
    'github.com/corp/terraform-aws-net?ref=v1.0.0',
  );
  expect(answers).toMatchObject([
    { module: 'pub/net/aws', release: { version: '1.0.0', doubt: null } },
    { release: { version: '2.0.0', doubt: 'floating_tag' } },
    { release: null, refusal: expect.stringContaining('has no version 3.0.0') },
    { module: 'pub/net/aws', release: null, refusal: null },
    { release: null, refusal: expect.stringContaining('no module pub/private/aws') },
    { module: 'corp/net/aws', release: { doubt: 'other_upstream', commit: null } },
  ]);
  expect(JSON.stringify(answers)).not.toMatch(new RegExp(`${credential}|corp/all`));
});

it.each([
  ['git+https://me:pw@h.io/all.git//{name}', 'git@h.io:all//net?ref=1.0.0', 'acme', false],
  ['git+https://h.io/all.git//{name}', 'github.com/pub/terraform-aws-net', 'pub', true],
  ['git+https://h.io/{namespace}/{name}', 'git@h.io:corp/net', 'corp', true],
  ['https://registry.opentofu.org', 'github.com/listed/terraform-aws-net', 'listed', false],
])('under the default upstream %s, %s is in the namespace %s', (shared, source, namespace, isElsewhere) => {
  const own = new Map([
    ['corp', 'https://registry.example.com'],
    ['listed', 'https://registry.terraform.io'],
  ]);
  expect(locateSource(source, 'aws', { own, shared, anyNamespace: 'acme' })).toMatchObject({
    address: { namespace, name: 'net', provider: 'aws' },
    isElsewhere,
  });
});
