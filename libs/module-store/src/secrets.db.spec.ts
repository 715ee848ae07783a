import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fakeRegistry } from '@forkless/testing';
import { instance, mainOf, net, noAudit, release } from './fixtures/store';

describe('a private upstream', () => {
  async function withPrivateUpstream() {
    const it = await instance();
    const { gitUrl: url } = await fakeRegistry(
      { 'acme/net/aws': { '1.0.0': release('private'), '1.5.0': release('private') } },
      { token: 's3cret' },
    );
    const store = it.open();
    const ours = await it.organization();
    const view = await store.upstreams.put(ours, { namespace: 'Acme', url, credential: 's3cret' }, noAudit);
    return { ...it, store, ours, url, view };
  }

  test('serves its organization alone, nested ranges included', async () => {
    const { store, ours, organization } = await withPrivateUpstream();
    const seenBy = async (tenant: string | null) => [
      await store.versions.list(tenant, net),
      await store.ranges.resolve(tenant, net, '>= 1'),
      await mainOf(store, tenant),
    ];
    expect(await seenBy(ours)).toEqual([['1.5.0', '1.0.0'], '1.5.0', 'private']);
    for (const other of [await organization(), null]) {
      expect(await seenBy(other)).toEqual([['1.0.0'], '1.0.0', 'first']);
      await expect(mainOf(store, other, '1.5.0')).rejects.toMatchObject({ code: 'unknown_version' });
    }
    expect(await store.upstreams.remove(await organization(), 'acme', noAudit)).toBe(false);
  });

  test('keeps its credential encrypted, unreturned and for its own host', async () => {
    const { db, store, ours, url, view, upstream } = await withPrivateUpstream();
    const { credential } = await db.upstream.findFirstOrThrow();
    expect(JSON.stringify([view, credential, Buffer.from(credential!, 'base64').toString()])).not.toContain(
      's3cret',
    );
    expect(await store.upstreams.put(ours, { namespace: 'acme', url }, noAudit)).toMatchObject({
      hasCredential: true,
    });
    await expect(
      store.upstreams.put(ours, { namespace: 'acme', url: upstream.url }, noAudit),
    ).rejects.toThrow('another host');
    expect(await mainOf(store, ours)).toBe('private');
  });

  test('leaves nothing behind when it is removed', async () => {
    const { db, store, ours, dataDir } = await withPrivateUpstream();
    await mainOf(store, ours);
    const revision = await store.revision(ours);
    expect(await store.upstreams.remove(ours, 'acme', noAudit)).toBe(true);
    expect(await store.revision(ours)).not.toBe(revision);
    expect(await mainOf(store, ours)).toBe('first');
    await store.deleteOrphans(new Date());
    const [kept, ...others] = await db.packagePin.findMany();
    const blobs = readdirSync(join(dataDir, 'blobs'), { recursive: true }).filter((path) =>
      path.includes('.tar.gz'),
    );
    expect([kept!.source, others, blobs]).toEqual([
      'default',
      [],
      [expect.stringContaining(kept!.blobDigest)],
    ]);
  });
});
