import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@forkless/artifact';
import { startProxy, startSeaweed, testCertificate, testSettings } from '@forkless/testing';
import { type BlobStore, openBlobStore } from './blob-store';
import { fakeS3 } from './fixtures/fake-s3';

const bytes = Buffer.from('an archive');
const digest = sha256(bytes);
const unavailable = { code: 'store_unavailable', passing: true };

async function expectToKeepBlobs(store: BlobStore) {
  expect(await store.get('archives', digest)).toBeUndefined();
  expect(await Promise.all([store.put('archives', bytes), store.put('archives', bytes)])).toEqual([
    digest,
    digest,
  ]);
  expect(await store.get('archives', digest)).toEqual(bytes);
  expect(await store.get('packages', digest)).toBeUndefined();
  await store.delete('archives', digest);
  await store.delete('archives', digest);
  expect(await store.get('archives', digest)).toBeUndefined();
}

test('the disk keeps blobs', () => expectToKeepBlobs(openBlobStore(testSettings())));

test('a corrupt blob reads as missing, and writing it again mends it', async () => {
  const settings = testSettings();
  const store = openBlobStore(settings);
  await store.put('archives', bytes);
  const dir = join(settings.dataDir, 'blobs/archives', digest.slice(0, 2));
  writeFileSync(join(dir, readdirSync(dir)[0]!), 'an archivE');
  expect(await store.get('archives', digest)).toBeUndefined();
  await store.put('archives', bytes);
  expect(await store.get('archives', digest)).toEqual(bytes);
});

test('a broken disk is a temporary refusal', async () => {
  const settings = testSettings();
  const store = openBlobStore(settings);
  writeFileSync(join(settings.dataDir, 'blobs'), '');
  await expect(store.put('archives', bytes)).rejects.toMatchObject(unavailable);
  await expect(store.get('archives', digest)).rejects.toMatchObject(unavailable);
  rmSync(join(settings.dataDir, 'blobs'));
  expect(await store.put('archives', bytes)).toBe(digest);
});

test('S3 keeps blobs, and its outage is a temporary refusal', async () => {
  const seaweed = await startSeaweed();
  Object.assign(process.env, seaweed.env);
  const store = openBlobStore(testSettings(seaweed.env));
  await expectToKeepBlobs(store);
  const proxy = await startProxy();
  await expectToKeepBlobs(openBlobStore(testSettings({ ...seaweed.env, ...proxy.env })));
  expect(proxy.requests()[0]).toContain(`GET ${seaweed.env['FORKLESS_S3_ENDPOINT']}/forkless/archives/`);
  await seaweed.stop();
  await expect(store.get('archives', digest)).rejects.toMatchObject(unavailable);
});

test.each(['http', 'https'])(
  'S3 is reached over %s through a proxy, whose refusal is named',
  async (scheme) => {
    const { url, env } = await fakeS3('GetObject', 'PutObject');
    const certificate = await testCertificate('s3.test');
    if (scheme === 'https') certificate.trustHere();
    const hosts = { 's3.test': scheme === 'https' ? await certificate.front(url) : url };
    const proxy = await startProxy({ hosts, credentials: 'me:s3cret' });
    const storeBehind = (proxyUrl: string) =>
      openBlobStore(
        testSettings({ ...env, FORKLESS_S3_ENDPOINT: `${scheme}://s3.test`, [`${scheme}_proxy`]: proxyUrl }),
      );
    const store = storeBehind(proxy.url);
    const large = Buffer.alloc(3 * 2 ** 20, 'a');
    expect(await store.get('archives', digest)).toBeUndefined();
    expect((await store.get('archives', await store.put('archives', large)))?.equals(large)).toBe(true);
    await expect(storeBehind(proxy.url.replace('me:s3cret@', '')).get('archives', digest)).rejects.toThrow(
      RegExp(`the proxy .* asks for a user.* into ${scheme}_proxy`),
    );
  },
);
