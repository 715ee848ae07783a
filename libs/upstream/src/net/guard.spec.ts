import { symlinkSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { fakeRegistry, gitUpstream, tempDir } from '@forkless/testing';
import { checkUpstreamUrl } from '../check-upstream-url';
import { closed, loopbackAllowed, net, open, refusal, registryAt, serve, tarGz } from '../fixtures/helpers';
import { openTenantUpstream } from '../open-upstream';
import { isAllowedAddress } from './guard';

const modules = { 'acme/net/aws': { '1.0.0': { 'main.tf': '' } } };
const blocked = refusal('blocked_address');

test('only public addresses, and the ranges that the operator lists, are allowed', () => {
  const ipv4 = [
    '127.0.0.1',
    '0.0.0.0',
    '10.1.2.3',
    '172.16.0.1',
    '192.168.0.1',
    '169.254.1.1',
    '100.64.0.1',
    '224.0.0.1',
  ];
  const ipv6 = [
    '::',
    '::1',
    '::7f00:1',
    '::ffff:10.0.0.1',
    'fe80::1',
    'fd00::1',
    '64:ff9b::a00:1',
    '2002:a00:1::',
  ];
  expect([...ipv4, ...ipv6].filter((address) => isAllowedAddress(address, []))).toEqual([]);
  expect(['93.184.0.1', '2a00:1:2::3'].every((address) => isAllowedAddress(address, []))).toBe(true);
  const listed = [...ipv4, ...ipv6].filter((address) =>
    isAllowedAddress(address, ['10.0.0.0/8', 'fd00::/8']),
  );
  expect(listed).toEqual(['10.1.2.3', '::ffff:10.0.0.1', 'fd00::1']);
});

test.each(['url', 'gitUrl'] as const)(
  "a tenant's %s reaches a private address only when allowed",
  async (kind) => {
    const registry = await fakeRegistry(modules);
    for (const host of ['127.0.0.1', 'localhost', '2130706433']) {
      const upstream = openTenantUpstream(registry[kind].replace('127.0.0.1', host), undefined, closed);
      await expect(upstream.listVersions(net)).rejects.toMatchObject(blocked);
    }
    expect(registry.requests).toEqual([]);
    const allowed = openTenantUpstream(
      registry[kind].replace('127.0.0.1', 'localhost'),
      undefined,
      loopbackAllowed,
    );
    expect((await allowed.listVersions(net)).versions).toEqual(['1.0.0']);
  },
);

test("not even the operator's upstream can point or redirect to another private address", async () => {
  const other = await serve((_, response) => response.end());
  const redirect = (request: { url?: string }, response: ServerResponse) =>
    void response.writeHead(302, { location: other.url + request.url }).end();
  for (const location of [`${other.url}/a.zip`, `git::${other.url}/a`, '/a.zip', 'git::/a']) {
    const registry = await registryAt(location, redirect);
    await expect(open(registry.url).fetchPackage(net, '1.0.0')).rejects.toMatchObject(blocked);
  }
  expect(other.seen).toEqual([]);
});

test('local repositories are read only in the folders that the operator lists', async () => {
  const git = gitUpstream(modules);
  const allowed = { ...closed, localUpstreamDirs: [git.dir] };
  const registry = await registryAt(`git::file://${git.dir}/acme/net/aws?ref=1.0.0`);
  await expect(open(registry.url).fetchPackage(net, '1.0.0')).rejects.toMatchObject(blocked);
  expect((await open(registry.url, allowed).fetchPackage(net, '1.0.0')).files.size).toBe(1);
  await expect(openTenantUpstream(git.url, undefined, closed).listVersions(net)).rejects.toMatchObject(
    blocked,
  );
  expect((await openTenantUpstream(git.url, undefined, allowed).listVersions(net)).versions).toEqual([
    '1.0.0',
  ]);

  const inside = tempDir();
  symlinkSync(join(git.dir, 'acme/net/aws'), join(inside, 'net'));
  const linked = openTenantUpstream(`git+file://${inside}/{name}`, undefined, {
    ...closed,
    localUpstreamDirs: [inside],
  });
  await expect(linked.listVersions(net)).rejects.toMatchObject(blocked);
});

describe('a credential', () => {
  test.each(['url', 'gitUrl'] as const)('opens a private %s', async (kind) => {
    const url = (await fakeRegistry(modules, { token: 's3cret' }))[kind];
    const fetchWith = (credential: string) =>
      openTenantUpstream(url, credential, loopbackAllowed).fetchPackage(net, '1.0.0');
    expect((await fetchWith('s3cret')).files.size).toBe(1);
    expect((await open(url.replace('://', '://me:s3cret@')).fetchPackage(net, '1.0.0')).files.size).toBe(1);
    await expect(fetchWith('wrong')).rejects.toMatchObject(refusal('upstream_denied', 'credential'));
  });

  test('does not follow an archive to another origin', async () => {
    const other = await serve((_, response) => response.end(tarGz([{ path: 'main.tf' }])));
    const registry = await registryAt('/a.tgz', (_, response) =>
      response.writeHead(302, { location: other.url }).end(),
    );
    await openTenantUpstream(registry.url, 's3cret', loopbackAllowed).fetchPackage(net, '1.0.0');
    expect(registry.seen.at(-1)!.headers.authorization).toBe('Bearer s3cret');
    expect(other.seen.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });

  test('does not follow a moved repository to another origin', async () => {
    const moveTo = async (token?: string) => {
      const { url } = await fakeRegistry(modules, { token });
      const old = await serve((request, response) =>
        response.writeHead(301, { location: url + request.url }).end(),
      );
      const template = `git+${old.url}/git/{namespace}/{name}/{provider}`;
      return openTenantUpstream(template, 's3cret', loopbackAllowed).fetchPackage(net, '1.0.0');
    };
    expect((await moveTo()).files.size).toBe(1);
    await expect(moveTo('s3cret')).rejects.toMatchObject(refusal('upstream_denied'));
  });
});

test.each([
  'ftp://example.com',
  'https://me:pw@example.com',
  'https://example.com?x=1',
  'git+https://example.com/fixed',
  'git+https://{name}.example.com/{name}',
  'git+https://example.com/{name}/{other}',
  'git+ssh://example.com/{name}',
  'git+ext::false {name}',
  'git+file://host/{name}',
])('%s is no upstream for an organization', (url) => {
  expect(() => checkUpstreamUrl(url, closed)).toThrow('An upstream is');
});
