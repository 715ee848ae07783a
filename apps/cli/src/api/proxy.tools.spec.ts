import { CLOSED_URL, localDns, startProxy, testCertificate, type TestProxy } from '@forkless/testing';
import { checker, fakeServer } from '../check/fixtures/run-check';
import { request } from './request';

const check = checker(
  '{"format_version": "1.2", "planned_values": {}, "resource_changes": [], "configuration": {}}',
);
let proxy: TestProxy;
let server: Awaited<ReturnType<typeof fakeServer>>;

beforeAll(async () => {
  localDns();
  server = await fakeServer({});
  const certificate = await testCertificate('secure.test');
  certificate.trustHere();
  const url = server.flags[1]!;
  const hosts = { 'plain.test': url, 'secure.test': await certificate.front(url) };
  proxy = await startProxy({ hosts, credentials: 'me:s3cret', denied: ['denied.test'] });
});
beforeEach(() => void Object.assign(process.env, { http_proxy: proxy.url, https_proxy: proxy.url }));

it('reaches a server on this machine directly', async () => {
  expect((await request(server.flags[1]!)).ok).toBe(true);
  expect(proxy.requests()).toEqual([]);
});

it.each([
  ['http://plain.test', 'POST http://plain.test/token'],
  ['https://secure.test', 'CONNECT secure.test:443'],
])('reaches %s through the proxy', async (url, seen) => {
  const answer = await request(`${url}/token`, {
    method: 'POST',
    body: new URLSearchParams({ code: 'a b' }),
  });
  expect(answer).toMatchObject({ ok: true, body: { organization: 'acme' } });
  expect([server.bodies.at(-1), proxy.requests().at(-1)]).toEqual(['code=a+b', seen]);
});

it.each([
  [
    'http://denied.test',
    () => proxy.url,
    /the proxy .* answered 403 for denied\.test\. Have the proxy allow/,
  ],
  ['https://secure.test:444', () => proxy.url.replace('me:s3cret@', ''), /407\. Put .* into https_proxy/],
  ['https://secure.test', () => CLOSED_URL, /the proxy 127\.0\.0\.1:9 failed with ECONNREFUSED/],
  ['https://secure.test', () => 'socks5://me:s3cret@127.0.0.1:9', /error: https_proxy must be an http/],
])('a command names the fault on its way to %s', async (url, proxyUrl, fault) => {
  Object.assign(process.env, { http_proxy: proxyUrl(), https_proxy: proxyUrl() });
  const { code, stderr } = await check('--registry', url);
  expect([code, stderr]).toEqual([1, expect.stringMatching(fault)]);
  expect(stderr).not.toContain('s3cret');
});
