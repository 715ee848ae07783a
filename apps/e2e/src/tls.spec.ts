import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { join } from 'node:path';
import {
  clients,
  type Forkless,
  freePort,
  gitUpstream,
  onCleanUp,
  run,
  startForkless,
  succeeded,
  tempDir,
  toolPath,
  workspace,
} from '@forkless/testing';
import { Agent, request } from 'undici';
import { CLUSTER, clusterModule, moduleCall, patchedNodeGroup, SIZE_RULE } from './fixtures/cluster-module';

const dir = tempDir();
const cert = join(dir, 'cert.pem');
let forkless: Forkless;
let tunnel: string;
let token: string;

/** Stands in for DNS: whatever host a client asks this proxy for, it reaches our API. */
async function tunnelTo(port: number) {
  const proxy = createServer().on('connect', (_, client) => {
    const api = connect(port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    client
      .on('error', () => api.destroy())
      .pipe(api.on('error', () => client.destroy()))
      .pipe(client);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => proxy.close());
  return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
}

beforeAll(async () => {
  const subject = '-subj /CN=forkless.test -addext subjectAltName=DNS:*.forkless.test,IP:127.0.0.1';
  const command = `req -x509 -newkey rsa:2048 -nodes -days 2 -keyout key.pem -out cert.pem ${subject}`;
  succeeded(await run(toolPath('openssl'), command.split(' '), { cwd: dir }));
  const port = await freePort();
  forkless = await startForkless({
    dashboard: true,
    env: {
      FORKLESS_UPSTREAM: gitUpstream({ [CLUSTER]: { '1.0.0': clusterModule } }).url,
      FORKLESS_PORT: String(port),
      FORKLESS_PUBLIC_URL: `https://127.0.0.1:${port}`,
      FORKLESS_DOMAIN: 'forkless.test',
      FORKLESS_TLS_CERT_FILE: cert,
      FORKLESS_TLS_KEY_FILE: join(dir, 'key.pem'),
    },
  });
  tunnel = await tunnelTo(port);
  ({ token } = await forkless.createOrg('acme'));
});

const get = (url, headers = {}) =>
  request(url, { headers, dispatcher: new Agent({ connect: { ca: readFileSync(cert) }, pipelining: 0 }) });

it.each(clients)('%s finds each host by its name over HTTPS, with no host block', async (client) => {
  const ws = workspace(client, {
    env: {
      SSL_CERT_FILE: cert,
      HTTPS_PROXY: tunnel,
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
