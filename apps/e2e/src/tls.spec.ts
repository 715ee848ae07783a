import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  clients,
  fakeRegistry,
  type Forkless,
  forklessBin,
  freePort,
  startDaemon,
  startForkless,
  startProxy,
  tempDir,
  testCertificate,
  type TestProxy,
  waitFor,
  workspace,
} from '@forkless/testing';
import { Agent, request } from 'undici';
import { startIdentityProvider } from './dashboard/fixtures/identity-provider';
import { CLUSTER, clusterModule, moduleCall, patchedNodeGroup, SIZE_RULE } from './fixtures/cluster-module';

let cert: string;
let forkless: Forkless;
/** The server's way out. */
let proxy: TestProxy;
/** Stands in for the clients' DNS. */
let tunnel: TestProxy;
let token: string;

beforeAll(async () => {
  const certificate = await testCertificate('*.forkless.test', 'upstream.test', '127.0.0.1');
  cert = certificate.certFile;
  const upstream = await fakeRegistry({ [CLUSTER]: { '1.0.0': clusterModule } });
  proxy = await startProxy({ hosts: { 'upstream.test': await certificate.front(upstream.url) } });
  const [port, dashboardPort] = [await freePort(), await freePort()];
  const identity = await startIdentityProvider(`https://127.0.0.1:${dashboardPort}`);
  identity.account.email = 'ada@example.com';
  forkless = await startForkless({
    dashboard: true,
    env: {
      ...proxy.env,
      ...identity.env,
      FORKLESS_UPSTREAM: 'git+https://upstream.test/git/{namespace}/{name}/{provider}',
      FORKLESS_PORT: String(port),
      FORKLESS_DASHBOARD_PORT: String(dashboardPort),
      FORKLESS_PUBLIC_URL: `https://127.0.0.1:${port}`,
      FORKLESS_DOMAIN: 'forkless.test',
      FORKLESS_TLS_CERT_FILE: cert,
      FORKLESS_TLS_KEY_FILE: certificate.keyFile,
    },
  });
  const names = ['registry', 'acme', 'soc2'].map((label) => [`${label}.forkless.test`, forkless.url]);
  tunnel = await startProxy({ hosts: Object.fromEntries(names) });
  ({ token } = await forkless.createOrg('acme'));
});

const get = (url, headers = {}, more = {}) =>
  request(url, {
    ...more,
    headers,
    dispatcher: new Agent({ connect: { ca: readFileSync(cert) }, pipelining: 0 }),
  });

it.each(clients)('%s finds each host by its name over HTTPS, with no host block', async (client) => {
  const ws = workspace(client, {
    env: {
      SSL_CERT_FILE: cert,
      HTTPS_PROXY: tunnel.url,
      TF_TOKEN_acme_forkless_test: token,
      TF_TOKEN_soc2_forkless_test: token,
    },
    netrc: `machine registry.forkless.test login forkless password ${token}\n`,
    files: {
      'main.tf':
        moduleCall('url', `https://registry.forkless.test/${CLUSTER}?add_rules=${SIZE_RULE}`) +
        moduleCall('organization', `acme.forkless.test/${CLUSTER}`) +
        moduleCall('framework', `soc2.forkless.test/${CLUSTER}`),
    },
  });
  await ws.ok('get');

  const file = (path) => readFileSync(join(ws.dir, '.terraform/modules', path), 'utf8');
  const manifest = (call) => JSON.parse(file(`${call}/compliancetf-manifest.json`));
  expect(file('url/modules/node-group/main.tf')).toBe(patchedNodeGroup);
  expect(['url', 'organization', 'framework'].map((call) => manifest(call).host)).toEqual([
    'registry.forkless.test',
    'acme.forkless.test',
    'soc2.forkless.test',
  ]);
  expect(file('framework/main.tf')).toContain("Control 's3_bucket_");
  expect(file('organization/main.tf')).toBe(clusterModule['main.tf']);
});

it("makes archive locations from the configured address, never from a request's headers", async () => {
  const { statusCode, headers } = await get(`${forkless.url}/v1/modules/${CLUSTER}/1.0.0/download`, {
    authorization: `Bearer ${token}`,
    host: 'registry.forkless.test',
    'x-forwarded-host': 'elsewhere.test',
    'x-forwarded-proto': 'http',
  });
  expect(statusCode).toBe(204);
  expect(new URL(headers['x-terraform-get'] as string).origin).toBe(forkless.url);
});

it('serves the dashboard over HTTPS, and the dashboard reaches the API', async () => {
  const { statusCode, body } = await get(
    `https://127.0.0.1:${forkless.env.FORKLESS_DASHBOARD_PORT}/rules/${SIZE_RULE}`,
  );
  expect(statusCode).toBe(200);
  expect(await body.text()).toContain('aws_eks_node_group');
});

it("sends the upstream's and the sign-on provider's traffic through the proxy, and none of its own", async () => {
  const auth = `https://127.0.0.1:${forkless.env.FORKLESS_DASHBOARD_PORT}/api/auth`;
  const cookies = new Map<string, string>();
  const visit = async (url: string, more = {}) => {
    const headers = {
      cookie: [...cookies.values()].join('; '),
      'content-type': 'application/x-www-form-urlencoded',
    };
    const answer = await get(url, headers, more);
    for (const line of [answer.headers['set-cookie'] ?? []].flat())
      cookies.set(line.split('=')[0], line.split(';')[0]);
    return { location: answer.headers.location as string, text: await answer.body.text() };
  };
  const { csrfToken } = JSON.parse((await visit(`${auth}/csrf`)).text);
  let { location } = await visit(`${auth}/signin/oidc`, { method: 'POST', body: `csrfToken=${csrfToken}` });
  const issuer = forkless.env.FORKLESS_OIDC_ISSUER;
  while (!location.startsWith(auth)) ({ location } = await visit(new URL(location, issuer).href));
  await visit(location);

  expect([...cookies.keys()]).toContainEqual(expect.stringMatching(/\.session$/));
  expect(new Set(proxy.requests())).toEqual(
    new Set([
      'CONNECT upstream.test:443',
      `GET ${issuer}/.well-known/openid-configuration`,
      `POST ${issuer}/token`,
      `GET ${issuer}/jwks`,
      `GET ${issuer}/me`,
    ]),
  );
});

it('has a command that reaches it through a proxy, and that ends without waiting for its idle tunnel', async () => {
  const env = { ...tunnel.env, HOME: tempDir(), NODE_EXTRA_CA_CERTS: cert, FORKLESS_TOKEN: token };
  const args = [
    forklessBin,
    'preview',
    CLUSTER,
    '--rules',
    SIZE_RULE,
    '--registry',
    'registry.forkless.test:8443',
  ];
  const command = startDaemon(process.execPath, args, { env });
  await waitFor(() => command.log().includes('desired_size') || !command.running());
  // A socket would idle for 15 s.
  await waitFor(() => !command.running(), 5000);
  expect([await command.stop(), command.log()]).toEqual([0, expect.stringContaining('desired_size')]);
  expect(tunnel.requests()).toContain('CONNECT registry.forkless.test:8443');
});
