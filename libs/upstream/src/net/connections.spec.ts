import { fakeRegistry } from '@forkless/testing';
import { closed, loopbackAllowed, net, open, passOn, refusal, serve } from '../fixtures/helpers';
import { openTenantUpstream } from '../open-upstream';

const modules = { 'acme/net/aws': { '1.0.0': { 'main.tf': '' } } };

test('one connection carries a whole module, a miss and git included', async () => {
  const { url: behind } = await fakeRegistry(modules);
  const { url, seen } = await serve((request, response) => passOn(behind, request, response));
  const upstream = (at = url) => openTenantUpstream(at, undefined, loopbackAllowed);
  await expect(upstream().listVersions({ ...net, name: 'no' })).rejects.toThrow('no module');
  await upstream().fetchPackage(net, '1.0.0');
  await upstream(`git+${url}/git/{namespace}/{name}/{provider}`).fetchPackage(net, '1.0.0');
  expect(seen.length).toBeGreaterThan(6);
  expect(new Set(seen.map(({ socket }) => socket)).size).toBe(1);
});

test('a guarded request never gets a socket that a freer one opened', async () => {
  const registry = await fakeRegistry(modules);
  const url = registry.url.replace('127.0.0.1', 'localhost');
  await open(url).listVersions(net);
  await openTenantUpstream(url, undefined, loopbackAllowed).listVersions(net);
  const asked = registry.requests.length;
  await expect(openTenantUpstream(url, undefined, closed).listVersions(net)).rejects.toMatchObject(
    refusal('blocked_address'),
  );
  expect(registry.requests).toHaveLength(asked);
});

test('a socket that the host closes as it is used again fails nothing', async () => {
  const { url: behind } = await fakeRegistry(modules);
  const used = new WeakSet();
  let dropped = 0;
  const { url } = await serve((request, response) => {
    if (used.has(request.socket)) return void (dropped++, request.socket.destroy());
    used.add(request.socket);
    passOn(behind, request, response);
  });
  for (const at of [url, `git+${url}/git/{namespace}/{name}/{provider}`])
    expect((await open(at).fetchPackage(net, '1.0.0')).files.size).toBe(1);
  expect(dropped).toBeGreaterThan(3);
});
