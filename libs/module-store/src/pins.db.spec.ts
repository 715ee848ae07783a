import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { instance, mainOf, net, noAudit, release } from './fixtures/store';

const alwaysAsk = { FORKLESS_VERSIONS_TTL_SECONDS: '0' };

test('a version list is asked for once, yet a new release is found at once', async () => {
  const { upstream, open } = await instance();
  const store = open();
  await Promise.all([store, store, store].map(({ versions }) => versions.list(null, net)));
  expect(await open().versions.list(null, net)).toEqual(['1.0.0']);
  expect(upstream.requests.filter((request) => request.endsWith('/versions'))).toHaveLength(1);

  upstream.publish('acme/net/aws', '1.1.0', release('new'));
  upstream.publish('acme/net/aws', '2.0.0-rc.1', release('new'));
  expect(await store.versions.resolve(null, net, 'v1.1.0')).toBe('1.1.0');
  expect(await store.versions.resolve(null, net)).toBe('1.1.0');
  await expect(store.versions.resolve(null, net, '1.1.1')).rejects.toThrow('nearest is 1.1.0');
  await expect(store.versions.resolve(null, net, '~> 1.0')).rejects.toThrow('registry form');
});

test('what was fetched is served through any fault of the upstream', async () => {
  const { upstream, open } = await instance();
  await mainOf(open(), null);
  for (const fault of ['down', 'rate-limit', 'slow'] as const) {
    upstream.fault = fault;
    const store = open(alwaysAsk);
    expect(await store.versions.list(null, net)).toEqual(['1.0.0']);
    expect(await mainOf(store, null)).toBe('first');
  }
  upstream.fault = 'down';
  await expect(open().versions.resolve(null, net, '1.1.0')).rejects.toMatchObject({
    code: 'upstream_unavailable',
  });
});

test('a package that was cut off is not pinned, and many callers then share one fetch', async () => {
  const { db, upstream, open } = await instance();
  const stores = [open(), open(), open()];
  upstream.fault = 'cut-off';
  await expect(mainOf(stores[0]!, null)).rejects.toMatchObject({ passing: true });
  expect(await db.packagePin.count()).toBe(0);
  upstream.fault = null;
  const texts = await Promise.all(Array.from({ length: 200 }, (_, n) => mainOf(stores[n % 3]!, null)));
  expect(new Set(texts)).toEqual(new Set(['first']));
  expect(upstream.fetches()).toBe(2);
});

test('a moved tag is never served, not even after the pinned copy is lost', async () => {
  const { upstream, dataDir, open } = await instance();
  await mainOf(open(), null);
  upstream.publish('acme/net/aws', '1.0.0', release('moved'));
  expect(await mainOf(open(alwaysAsk), null)).toBe('first');
  rmSync(join(dataDir, 'blobs'), { recursive: true });
  await expect(mainOf(open(), null)).rejects.toThrow('has since changed that version');
  upstream.publish('acme/net/aws', '1.0.0', release('first'));
  expect(await mainOf(open(), null)).toBe('first');
});

test("a range stays pinned until the organization's admin re-pins it", async () => {
  const { upstream, open, organization } = await instance();
  const store = open(alwaysAsk);
  const [ours, theirs] = [await organization(), await organization()];
  const resolve = (tenant: string | null) => store.ranges.resolve(tenant, net, '~> 1.0');
  await Promise.all([resolve(ours), resolve(ours), resolve(theirs)]);
  upstream.publish('acme/net/aws', '1.1.0', release('new'));
  const revision = await store.revision(ours);

  await expect(store.ranges.repin(ours, {}, () => Promise.reject(new Error('no audit')))).rejects.toThrow(
    'no audit',
  );
  expect([await resolve(ours), await store.revision(ours)]).toEqual(['1.0.0', revision]);

  const moved = await store.ranges.repin(ours, { module: 'Acme/net/aws' }, noAudit);
  expect(moved).toEqual([{ module: 'acme/net/aws', constraint: '~> 1.0', from: '1.0.0', to: '1.1.0' }]);
  expect([await resolve(ours), await resolve(theirs)]).toEqual(['1.1.0', '1.0.0']);
  expect(await store.revision(ours)).not.toBe(revision);
  expect(await store.revision(theirs)).toBe(revision);
});

test('a range is pinned to a version that is allowed, and a policy moves no pin', async () => {
  const { upstream, open, organization } = await instance();
  const store = open(alwaysAsk);
  const [strict, lax] = [await organization(), await organization()];
  const resolve = (tenant: string, allowed?: string[]) => store.ranges.resolve(tenant, net, '>= 1', allowed);
  const pins = async (tenant: string) =>
    (await store.ranges.list(tenant)).map(({ constraint, version }) => `${constraint}: ${version}`);
  upstream.publish('acme/net/aws', '2.0.0', release('two'));

  expect([await resolve(strict, ['< 1']), await pins(strict)]).toEqual(['2.0.0', []]);
  expect([await resolve(strict, ['< 2']), await pins(strict)]).toEqual(['1.0.0', ['>= 1: 1.0.0']]);
  expect([await resolve(lax), await resolve(lax, ['< 2'])]).toEqual(['2.0.0', '1.0.0']);

  upstream.publish('acme/net/aws', '1.1.0', release('new'));
  expect([await resolve(lax), await resolve(lax, ['< 2'])]).toEqual(['2.0.0', '1.0.0']);
  expect(await pins(lax)).toEqual(['>= 1: 2.0.0', '>= 1, < 2: 1.0.0']);
  expect(await store.ranges.repin(strict, { allowed: () => ['< 1'] }, noAudit)).toEqual([]);
  expect(await store.ranges.repin(strict, { allowed: () => ['< 2'] }, noAudit)).toMatchObject([
    { to: '1.1.0' },
  ]);
});
