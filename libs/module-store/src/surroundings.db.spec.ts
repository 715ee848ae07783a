import { Prisma } from '@forkless/db';
import { instance, net } from './fixtures/store';

const ALL = 'acme/all/git';
const tagged = (text: string) => ({
  'modules/net/main.tf': 'module "db" {\n  source = "../db"\n}\n',
  'modules/db/main.tf': text,
});

async function monorepo() {
  const { db, upstream, open } = await instance();
  upstream.publish(ALL, '1.0.0', tagged('# first'));
  const store = () => open({ FORKLESS_UPSTREAM: `git+${upstream.url}/git/${ALL}//modules/{name}` });
  const get = async (from = store()) => {
    const { surroundings, unmended } = await from.packages.get(null, net, '1.0.0');
    return unmended ?? Buffer.from(surroundings.files.get('modules/db/main.tf').content).toString();
  };
  await get();
  return { db, upstream, store, get };
}

test('surroundings are pinned, and fetched again when they are lost only if they are unchanged', async () => {
  const { db, upstream, store, get } = await monorepo();
  const lose = async () =>
    store().blobs.delete('packages', (await db.packagePin.findFirstOrThrow()).surroundingsBlob);
  await lose();
  expect(await get()).toBe('# first');
  upstream.publish(ALL, '1.0.0', tagged('# moved'));
  expect(await get()).toBe('# first');
  await lose();
  await expect(get()).rejects.toMatchObject({ code: 'store_unavailable' });
});

test('a pin without its surroundings is mended, but only from the commit that was pinned', async () => {
  const { db, upstream, store, get } = await monorepo();
  await db.packagePin.updateMany({
    data: { folder: null, surroundingsBlob: null, surroundings: Prisma.DbNull },
  });
  const worker = store();
  upstream.fault = 'down';
  expect(await get(worker)).toMatchObject({ code: 'upstream_unavailable' });
  upstream.fault = null;
  upstream.publish(ALL, '1.0.0', tagged('# moved'));
  expect(await get(worker)).toMatchObject({
    code: 'invalid_package',
    message: expect.stringContaining('Put its tag back'),
  });
  upstream.publish(ALL, '1.0.0', tagged('# first'));
  expect(await get(worker)).toBe('# first');
  upstream.fault = 'down';
  expect(await get()).toBe('# first');
});
