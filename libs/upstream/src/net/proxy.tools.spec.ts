import { loadSettings } from '@forkless/settings';
import {
  CLOSED_URL,
  type FakeRegistry,
  fakeRegistry,
  localDns,
  startProxy,
  testCertificate,
  type TestProxy,
} from '@forkless/testing';
import { net, passOn, refusal, registryAt, serve, texts } from '../fixtures/helpers';
import { readFork } from '../fork/read-fork';
import { openTenantUpstream, openUpstream } from '../open-upstream';

const modules = { 'acme/net/aws': { '1.0.0': { 'main.tf': '# root', 'sub/main.tf': '# sub' } } };
const GIT_PATH = '/git/{namespace}/{name}/{provider}';
const PLAIN = ['upstream.test', 'inside.test', 'mixed.test', 'silent.test'];
let registry: FakeRegistry;
let hosts: Record<string, string>;
let proxy: TestProxy;
let proxyOverTls: string;
let seenBefore = 0;

const settingsOf = (env: object) => loadSettings({ ...proxy.env, ...env });
const operators = (FORKLESS_UPSTREAM: string, env = {}) =>
  openUpstream(settingsOf({ FORKLESS_UPSTREAM, ...env }));
const tenants = (url: string, env = {}) => openTenantUpstream(url, undefined, settingsOf(env));
const atProxy = () => proxy.requests().slice(seenBefore);
const failureOf = (call: Promise<unknown>) =>
  call.then(
    () => 'no failure',
    (error) => error.message,
  );

beforeAll(async () => {
  // Every other name is unknown here, as on a machine that has no outside DNS.
  localDns({ 'inside.test': ['10.1.2.3'], 'mixed.test': ['93.184.0.1', '10.1.2.3'], 'silent.test': [] });
  registry = await fakeRegistry(modules);
  const certificate = await testCertificate(
    'secure.test',
    'registry.terraform.io',
    'github.com',
    '127.0.0.1',
  );
  certificate.trustHere();
  const gitHub = await serve((request, response) => {
    request.url = request.url!.replace(/^\/acme\/terraform-aws-net(\.git)?/, '/git/acme/net/aws');
    passOn(registry.url, request, response);
  });
  const secure = await certificate.front(registry.url);
  hosts = {
    ...Object.fromEntries(PLAIN.map((name) => [name, registry.url])),
    'secure.test': secure,
    'misnamed.test': secure,
    'github.com': await certificate.front(gitHub.url),
    'registry.terraform.io': await certificate.front(
      (await registryAt('git::https://github.com/acme/terraform-aws-net?ref=1.0.0')).url,
    ),
  };
  proxy = await startProxy({ hosts, credentials: 'me:s3cret' });
  proxyOverTls = (await certificate.front(proxy.url)).replace('//', '//me:s3cret@');
});
beforeEach(() => void (seenBefore = proxy.requests().length));

describe.each([
  ['a registry', '', ''],
  ['a git template', 'git+', GIT_PATH],
])('%s', (_, prefix, path) => {
  test('over plain http goes as ordinary proxied requests', async () => {
    const { files } = await tenants(`${prefix}http://upstream.test${path}`).fetchPackage(net, '1.0.0');
    expect(files.size).toBe(2);
    expect(atProxy().length).toBeGreaterThan(2);
    expect(atProxy().filter((line) => !/^(GET|POST) http:\/\/upstream\.test\//.test(line))).toEqual([]);
  });

  test('over https goes through one tunnel', async () => {
    const port = prefix ? 8443 : 443;
    const { files } = await tenants(`${prefix}https://secure.test:${port}${path}`).fetchPackage(net, '1.0.0');
    expect([files.size, atProxy()]).toEqual([2, [`CONNECT secure.test:${port}`]]);
  });
});

test("the certificate in a tunnel must be the host's own", async () => {
  expect((await operators(hosts['secure.test']!).listVersions(net)).versions).toEqual(['1.0.0']);
  expect(await failureOf(tenants('https://misnamed.test').listVersions(net))).toMatch(
    /misnamed\.test through the proxy .* ERR_TLS_CERT_ALTNAME_INVALID/,
  );
});

test('the proxy may itself speak https', async () => {
  const env = { HTTP_PROXY: proxyOverTls, HTTPS_PROXY: proxyOverTls };
  for (const url of ['http://upstream.test', 'https://secure.test'])
    expect((await tenants(url, env).fetchPackage(net, '1.0.0')).files.size).toBe(2);
  expect(atProxy().at(-1)).toBe('CONNECT secure.test:443');
});

test('an upstream on loopback goes to a proxy on loopback, unless NO_PROXY names it', async () => {
  await operators(registry.url, { NO_PROXY: 'example.com,127.0.0.0/8' }).listVersions(net);
  expect(atProxy()).toEqual([]);
  await operators(registry.url).listVersions(net);
  expect(atProxy().at(-1)).toBe(`GET ${registry.url}/v1/modules/acme/net/aws/versions`);
});

test("the proxy's password reaches no host", async () => {
  const { url, seen } = await registryAt('');
  await operators(url).listVersions(net);
  await operators(url, { NO_PROXY: '*' }).listVersions(net);
  expect(seen.map(({ headers }) => headers['proxy-authorization'])).toEqual(Array(4).fill(undefined));
});

test('FORKLESS_UPSTREAM may be registry.terraform.io, which points to GitHub', async () => {
  const { commit } = await operators('https://registry.terraform.io').fetchPackage(net, '1.0.0');
  expect(commit).toMatch(/^[0-9a-f]{40}$/);
  expect(atProxy()).toEqual(['CONNECT registry.terraform.io:443', 'CONNECT github.com:443']);
});

test('github.com/owner/repo/folder gives that folder', async () => {
  const { url } = await registryAt('github.com/acme/terraform-aws-net/sub?ref=1.0.0');
  expect(texts((await operators(url).fetchPackage(net, '1.0.0')).files)).toEqual({ 'main.tf': '# sub' });
});

test('a fork is imported through it, but not over plain http from a name that cannot be checked', async () => {
  const read = (origin: string) =>
    readFork(
      { url: `${origin}/git/acme/net/aws`, ref: '1.0.0', subdir: '.' },
      undefined,
      settingsOf({ FORKLESS_PRIVATE_NETWORKS: '10.0.0.0/8' }),
    );
  await expect(read('http://upstream.test')).rejects.toMatchObject(refusal('blocked_address', 'Use https'));
  expect(atProxy()).toEqual([]);
  expect((await read('https://secure.test')).files.size).toBe(2);
  expect(atProxy()).toEqual(['CONNECT secure.test:443']);
});

describe('the address guard', () => {
  test.each(['127.0.0.1', '2130706433', 'localhost', 'a.localhost.', 'inside.test', 'mixed.test'])(
    'refuses %s before the proxy hears of it',
    async (host) => {
      const at = `${host}:${new URL(registry.url).port}`;
      const redirecting = await serve((_, response) =>
        response.writeHead(302, { location: `http://${at}` }).end(),
      );
      const direct = { NO_PROXY: new URL(redirecting.url).host };
      for (const upstream of [
        tenants(`https://${at}`),
        tenants(`git+http://${at}${GIT_PATH}`),
        operators(redirecting.url, direct),
      ])
        await expect(upstream.listVersions(net)).rejects.toMatchObject(refusal('blocked_address', 'private'));
      expect(atProxy()).toEqual([]);
    },
  );

  test('admits a listed range, and a name on which DNS stays silent', async () => {
    const listed = tenants('http://inside.test', { FORKLESS_PRIVATE_NETWORKS: '10.0.0.0/8' });
    for (const upstream of [listed, tenants('http://silent.test')])
      expect((await upstream.listVersions(net, AbortSignal.timeout(8000))).versions).toEqual(['1.0.0']);
  });
});

describe.each([
  ['http://upstream.test', 'HTTP_PROXY'],
  [`git+https://secure.test:444${GIT_PATH}`, 'HTTPS_PROXY'],
])("a proxy's fault on the way to %s", (url, variable) => {
  async function expectFault(proxyUrl: string, what: RegExp) {
    const error = await tenants(url, { [variable]: proxyUrl })
      .listVersions(net)
      .catch((failure) => failure);
    expect(error).toMatchObject(refusal('upstream_unavailable', `the proxy ${new URL(proxyUrl).host}`));
    expect(error.message).toMatch(what);
    expect(error.message).not.toMatch(/s3cret|credential/);
  }

  test('names the proxy and the cure', async () => {
    await expectFault(proxy.url.replace('me:s3cret@', ''), RegExp(`asks for a user.*407.*into ${variable}`));
    await expectFault(proxy.url.replace('me:', 'you:'), RegExp(`refused the user.*into ${variable}`));
    await expectFault(CLOSED_URL.replace('//', '//me:s3cret@'), RegExp(`ECONNREFUSED.*${variable}`));
    const strict = await startProxy({ hosts, denied: ['upstream.test', 'secure.test'] });
    await expectFault(strict.url, /\d answered 403 for \w+\.test.*Have the proxy allow.*NO_PROXY/);
  });
});

test('a 403 over plain http is laid at the right door, or at both', async () => {
  const failureWith = async (headers) => {
    const { url } = await serve((_, response) => response.writeHead(403, headers).end());
    return failureOf(tenants('http://upstream.test', { HTTP_PROXY: url }).listVersions(net));
  };
  const via = '1.1 gate (squid/6.14)';
  expect(await failureWith({ via, 'x-squid-error': 'ERR_ACCESS_DENIED 0' })).toContain('answered 403 for');
  expect(await failureWith({ via })).toContain("check the upstream's credential");
  expect(await failureWith({})).toMatch(/the proxy .*, or upstream\.test behind it/);
});

test("a proxy that never answers is named when the caller's time is up", async () => {
  const { url, server } = await serve(() => undefined);
  server.on('connect', (_, socket) => setTimeout(() => socket.destroy(), 1000));
  const listing = tenants('https://secure.test', { HTTPS_PROXY: url }).listVersions(
    net,
    AbortSignal.timeout(200),
  );
  expect(await failureOf(listing)).toMatch(/secure\.test through the proxy .* did not answer in time/);
});
