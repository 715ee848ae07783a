import { CLOSED_URL, emptyDatabase, tempDir, writeFiles } from '@forkless/testing';
import { migrate } from './migrate';

const folder = (migrations) =>
  writeFiles(
    tempDir(),
    Object.fromEntries(
      Object.entries(migrations).map(([name, sql]) => [`${name}/migration.sql`, sql as string]),
    ),
  );
const first = { '0001_a': 'CREATE TABLE a (id int);' };

it('applies each migration once, however many processes start together', async () => {
  const url = await emptyDatabase();
  const migrations = folder({ ...first, '0002_b': 'ALTER TABLE a ADD b int;' });
  const applied = await Promise.all([1, 2, 3, 4].map(() => migrate(url, migrations)));
  expect(applied.flat()).toEqual(['0001_a', '0002_b']);
});

it('leaves nothing of a migration that fails', async () => {
  const url = await emptyDatabase();
  await expect(migrate(url, folder({ '0001_a': 'CREATE TABLE a (id int); SELECT 1/0;' }))).rejects.toThrow(
    'division by zero',
  );
  expect(await migrate(url, folder(first))).toEqual(['0001_a']);
});

it('refuses an edited migration, and a database from a newer release', async () => {
  const url = await emptyDatabase();
  await migrate(url, folder(first));
  await expect(migrate(url, folder({ '0001_a': 'CREATE TABLE b (id int);' }))).rejects.toThrow(
    '0001_a was edited',
  );
  await expect(migrate(url, folder({}))).rejects.toThrow('Run the newer Forkless');
});

it('names the address of a database that is away, and not its password', async () => {
  const { host } = new URL(CLOSED_URL);
  const error = await migrate(`postgresql://me:hunter2@${host}/db`).catch((thrown) => thrown);
  expect(error.message).toContain(`Cannot connect to Postgres at ${host}`);
  expect(error.message).not.toContain('hunter2');
});
