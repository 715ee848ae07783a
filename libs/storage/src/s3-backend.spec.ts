import { testSettings } from '@forkless/testing';
import { openBlobStore } from './blob-store';
import { fakeS3 } from './fixtures/fake-s3';

const bytes = Buffer.from('an archive');
const denied = { code: 'store_unavailable', message: expect.stringMatching(/AccessDenied.*s3:GetObject/) };

async function storeThatMay(...actions: string[]) {
  const { env, objects } = await fakeS3(...actions);
  return { store: openBlobStore(testSettings(env)), objects };
}

test.each([
  ['with', ['ListBucket'], []],
  ['without', [], ['archives/read-check']],
])('%s s3:ListBucket, a lost blob reads as missing and can be put back', async (_, more, left) => {
  const { store, objects } = await storeThatMay('GetObject', 'PutObject', ...more);
  const digest = await store.put('archives', bytes);
  objects.clear();
  expect(await store.get('archives', digest)).toBeUndefined();
  expect([...objects.keys()]).toEqual(left);
  await store.put('archives', bytes);
  expect(await store.get('archives', digest)).toEqual(bytes);
});

test('a real denial is no missing blob, and names the permissions', async () => {
  const { store: writeOnly } = await storeThatMay('PutObject', 'ListBucket');
  const digest = await writeOnly.put('packages', bytes);
  await expect(writeOnly.get('packages', digest)).rejects.toMatchObject(denied);
  const { store: closed } = await storeThatMay();
  await expect(closed.get('packages', digest)).rejects.toMatchObject(denied);
  await expect(closed.put('packages', bytes)).rejects.toMatchObject(denied);
});
