import { createOrganization } from '@forkless/accounts';
import { Database } from '@forkless/db';
import { onCleanUp, testDatabase, testSettings } from '@forkless/testing';
import { firstRun } from './first-run';

async function instance() {
  const DATABASE_URL = await testDatabase();
  const db = new Database(DATABASE_URL);
  onCleanUp(() => db.$disconnect());
  const settings = testSettings({ DATABASE_URL, FORKLESS_OWNER_EMAIL: 'Owner@example.com' });
  const shown = [];
  const start = (show = (first) => void shown.push(first)) => firstRun(settings, show);
  return { db, shown, start };
}

it('is shown by one of several servers that start at once on a database', async () => {
  const { db, shown, start } = await instance();
  await Promise.all([start(), start(), start()]);
  expect(shown.map((first) => first?.slug)).toEqual(['my-org', undefined, undefined]);
  expect(await db.accessToken.count()).toBe(1);
});

it('is repeated until its token has been shown', async () => {
  const { shown, start } = await instance();
  const dying = () => {
    throw new Error('killed');
  };
  await expect(start(dying)).rejects.toThrow('killed');
  await start();
  await start();
  expect(shown.map((first) => first?.slug)).toEqual(['my-org', undefined]);
});

it("gives away nothing of someone else's my-org", async () => {
  const { db, shown, start } = await instance();
  await createOrganization(db, { slug: 'my-org', ownerEmail: 'other@example.com' });
  await start();
  expect(shown).toEqual([undefined]);
  expect(await db.user.findMany()).toMatchObject([{ email: 'other@example.com', isOperator: false }]);
  expect(await db.accessToken.count()).toBe(1);
});
