import { checkProxySettings, proxyFor } from './proxy';
import { loadSettings } from './settings';

const PROXY = 'http://proxy.example:3128';
const chosen = (env: Record<string, string>, url: string) => proxyFor(loadSettings(env).proxy, new URL(url));
const basic = (pair: string) => `Basic ${btoa(pair)}`;

it.each([
  [PROXY, { origin: PROXY, authorization: undefined }],
  [' proxy.example:3128/\r', { origin: PROXY }],
  ['HTTPS://Proxy.Example', { origin: 'https://proxy.example' }],
  ['[fd00::1]:8080', { origin: 'http://[fd00::1]:8080' }],
  ['me:pw@proxy.example:3128', { origin: PROXY, authorization: basic('me:pw') }],
  ['http://corp%5Cme:p@ss%2F@proxy.example:3128', { origin: PROXY, authorization: basic('corp\\me:p@ss/') }],
  ['http://token@proxy.example:3128', { origin: PROXY, authorization: basic('token:') }],
])('reads the proxy %j', (HTTPS_PROXY, proxy) => {
  expect(chosen({ HTTPS_PROXY }, 'https://a.example')).toMatchObject(proxy);
});

it('gives each scheme its own variable, in either case, and upper case wins', () => {
  const variableFor = (env, url) => chosen(env, url)?.variable;
  expect(variableFor({ https_proxy: PROXY, HTTPS_PROXY: '' }, 'https://a.example')).toBe('https_proxy');
  expect(variableFor({ http_proxy: PROXY, HTTP_PROXY: PROXY }, 'http://a.example')).toBe('HTTP_PROXY');
  expect(variableFor({ HTTP_PROXY: PROXY }, 'https://a.example')).toBeUndefined();
  expect(variableFor({ HTTPS_PROXY: PROXY }, 'http://a.example')).toBeUndefined();
});

it.each([
  ['*', ['a.example', '10.0.0.1'], []],
  ['Corp.Example', ['corp.example', 'git.corp.example.:8443'], ['notcorp.example', 'corp.example.org']],
  ['.corp.example, *.lab.example', ['corp.example', 'a.b.corp.example', 'a.lab.example'], ['example']],
  ['a.example:443 b.example:8443', ['a.example', 'b.example:8443'], ['a.example:8443', 'b.example']],
  ['10.0.0.0/8,192.0.2.1', ['10.9.8.7', '192.0.2.1:8443'], ['11.0.0.1', '192.0.2.10', '[fd00::1]']],
  ['fd00::/8,2001:db8::1', ['[fd12::3]', '[2001:db8:0::1]:8443'], ['[2001:db8::2]', '10.0.0.1']],
  ['[2001:db8::1]:8443', ['[2001:db8::1]:8443'], ['[2001:db8::1]']],
  [',;<local>,169.254/16,0.1', [], ['a.example', '10.0.0.1']],
])('NO_PROXY=%s', (no_proxy, direct, proxied) => {
  const env = { HTTPS_PROXY: PROXY, no_proxy };
  expect([...direct, ...proxied].filter((host) => chosen(env, `https://${host}`))).toEqual(proxied);
  expect(() => checkProxySettings(loadSettings(env).proxy!)).not.toThrow();
});

it.each(['127.0.0.1:9000', 'localhost', 'a.localhost', '[::1]'])(
  '%s goes only to a proxy that is on this machine too',
  (host) => {
    expect(chosen({ HTTP_PROXY: PROXY }, `http://${host}`)).toBeUndefined();
    expect(chosen({ HTTP_PROXY: 'localhost:3128' }, `http://${host}`)).toBeDefined();
  },
);

it.each([
  'socks5://me:s3cret@proxy.example:1080',
  'http://me:s3cret@proxy.example:port',
  'http://me:12#s3cret@proxy.example',
  'http://me:s3cret%@proxy.example',
  'http://proxy.example/proxy.pac',
  '"http://proxy.example"',
  'http://',
])('%s stops a server, and any request that needs it, without being repeated', (https_proxy) => {
  const { proxy } = loadSettings({ https_proxy });
  expect(() => checkProxySettings(proxy!)).toThrow(/^https_proxy must be an http or https proxy's URL/);
  expect(() => checkProxySettings(proxy!)).not.toThrow('s3cret');
  expect(() => proxyFor(proxy, new URL('https://a.example'))).toThrow('https_proxy must be');
  expect(proxyFor(proxy, new URL('https://localhost'))).toBeUndefined();
});

it('names a range that cannot be one', () => {
  const { proxy } = loadSettings({ HTTP_PROXY: PROXY, NO_PROXY: 'a.example,10.0.0.0/33' });
  expect(() => checkProxySettings(proxy!)).toThrow('NO_PROXY holds 10.0.0.0/33');
});
