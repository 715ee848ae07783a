import * as routes from '@forkless/contracts';
import { fakeRegistry, localDns, startProxy, testCertificate, type TestProxy } from '@forkless/testing';
import { identityProvider } from './accounts/fixtures/identity-provider';
import { type TestApi, testApi, type TestOrg } from './fixtures/test-api';

let t: TestApi;
let org: TestOrg;
let proxy: TestProxy;
let provider: Awaited<ReturnType<typeof identityProvider>>;

const get = (path: string) => fetch(t.url + path, { headers: { authorization: `Bearer ${org.token}` } });

beforeAll(async () => {
  localDns();
  const certificate = await testCertificate('registry.opentofu.org', 'registry.terraform.io');
  certificate.trustHere();
  const terraforms = await fakeRegistry(
    { 'only/net/aws': { '1.0.0': { 'main.tf': '' } } },
    { delivery: 'git' },
  );
  const hosts = {
    'registry.opentofu.org': await certificate.front((await fakeRegistry()).url),
    'registry.terraform.io': await certificate.front(terraforms.url),
  };
  [proxy, provider] = await Promise.all([startProxy({ hosts }), identityProvider()]);
  t = await testApi({
    ...proxy.env,
    ...provider.env,
    FORKLESS_UPSTREAM: 'https://registry.opentofu.org',
    FORKLESS_PROVIDER_REGISTRY: 'https://providers.test',
  });
  org = await t.createOrg();
});

it("asks the sign-on provider through the proxy for its endpoints, its keys and a person's address", async () => {
  const body = {
    id_token: await provider.idToken({ sub: 'ada' }),
    access_token: JSON.stringify({ sub: 'ada', email: 'ada@example.com', email_verified: true }),
  };
  expect((await t.client()(routes.signInWithOidc, { body })).user.email).toBe('ada@example.com');
  expect(proxy.requests()).toEqual(
    ['.well-known/openid-configuration', 'keys', 'me'].map(
      (path) => `GET ${provider.env.FORKLESS_OIDC_ISSUER}/${path}`,
    ),
  );
});

it('passes a provider look-up through the proxy, and names the proxy when that cannot reach the registry', async () => {
  const answer = await get('/_/mirror/registry.terraform.io/v1/providers/example/thing/versions');
  expect([answer.status, await answer.text()]).toEqual([
    502,
    expect.stringMatching(/the proxy .* answered 502 for providers\.test.*NO_PROXY/),
  ]);
  expect(proxy.requests()).toContain('CONNECT providers.test:443');
});

it('says where a module was looked for, and serves it after the cure that it names', async () => {
  const told = expect.stringMatching(
    /at registry\.opentofu\.org\. .* only .*registry\.terraform\.io, on the/,
  );
  const missing = await get('/v1/modules/only/net/aws/versions');
  const message = await missing.text();
  expect([missing.status, message]).toEqual([404, told]);
  expect((await get('/only/net/aws?terraform-get=1')).headers.get('x-terraform-get')).toEqual(told);
  const { items } = await org.api(routes.listDownloads, org);
  expect(items.map((item) => JSON.stringify(item))).toEqual([told, told]);

  const [url] = /https:[^,]+/.exec(message)!;
  await org.api(routes.putUpstream, { params: { ...org.params, namespace: 'only' }, body: { url } });
  expect(await (await get('/v1/modules/only/net/aws/versions')).json()).toMatchObject({
    modules: [{ versions: [{ version: '1.0.0' }] }],
  });
});
