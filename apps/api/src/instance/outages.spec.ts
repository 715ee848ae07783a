import { randomUUID } from 'node:crypto';
import { relayTo, testDatabase, waitFor } from '@forkless/testing';
import { testApi } from '../fixtures/test-api';
import { DownloadLog } from '../protocol/download-log';

// No disk has this much, so the real one counts as full.
const FULL_DISK = { FORKLESS_MIN_FREE_DISK_MB: '1000000000' };

async function instance(env: Record<string, string> = {}) {
  const relay = await relayTo(await testDatabase());
  const t = await testApi({ DATABASE_URL: relay.url, FORKLESS_LOG_LEVEL: 'silent', ...env });
  const { token } = await t.createOrg();
  await t.db.workerHeartbeat.create({ data: { id: randomUUID(), seenAt: new Date(Date.now() + 3_600_000) } });
  const get = async (path: string) => {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(t.url + path, { headers, signal: AbortSignal.timeout(20_000) });
    return `${response.status} ${await response.text()}`;
  };
  // It needs no worker, and yet it is recorded.
  const download = () => get('/v1/modules/forkless/hello/null/9.9.9/download');
  return { t, relay, get, download };
}

it('answers 503 while Postgres is silent, recovers, and can be stopped meanwhile', async () => {
  const { t, relay, get, download } = await instance({ FORKLESS_DATABASE_TIMEOUT_SECONDS: '2' });
  // So that every request finds a connection open.
  await Promise.all([
    download(),
    ...Array.from({ length: 10 }, () => t.db.pool.query('SELECT pg_sleep(0.1)')),
  ]);
  relay.silence();
  expect(await Promise.all([get('/readyz'), download(), download(), get('/healthz')])).toEqual([
    expect.stringMatching(/^503 .*The database does not answer/),
    expect.stringMatching(/^503 Forkless cannot reach its database/),
    expect.stringMatching(/^503 Forkless cannot reach its database/),
    expect.stringMatching(/^200/),
  ]);

  relay.resume();
  expect([await get('/readyz'), await download()]).toEqual([
    expect.stringMatching(/^200/),
    expect.stringMatching(/^404/),
  ]);
  relay.silence();
  await t.stop();
});

it('does not keep as served a download that got 503, though Postgres commits it on waking', async () => {
  const { t, relay, download } = await instance({ FORKLESS_DATABASE_TIMEOUT_SECONDS: '2' });
  await download();
  const { id, createdAt, tokenId, client, ip, ...facts } = await t.db.download.findFirstOrThrow();
  relay.silence();
  const served = { ...facts, revision: 0, outcome: 'served', status: 204, reason: null } as const;
  await expect(t.app.get(DownloadLog).record(served, { tokenId, client, ip })).rejects.toThrow(
    'stopped answering',
  );
  relay.resume();
  await waitFor(() => t.db.download.count({ where: { outcome: 'refused', status: 503 } }), 10_000);
  expect(await t.db.download.count()).toBe(2);
});

it('answers 503 when Postgres no longer takes its password', async () => {
  const { t, download } = await instance();
  const { pool } = t.db;
  const open = await Promise.all(Array.from({ length: pool.totalCount }, () => pool.connect()));
  pool.options.connectionString = t.env.DATABASE_URL.replace('@', 'x@');
  for (const client of open) client.release(true);
  expect(await download()).toMatch(/^503 Forkless cannot log in to its database/);
});

it('says that the disk is full, also when that has taken Postgres down', async () => {
  const { relay, get, download } = await instance(FULL_DISK);
  expect(await get('/readyz')).toMatch(/^503 .*The disk .* is full/);
  relay.cut();
  expect(await get('/readyz')).toMatch(/^503 .*The disk .* is full/);
  expect(await download()).toMatch(/^503 The disk .* is full/);
});

it("is not ready when Postgres's own disk is full, and says so", async () => {
  const { t, get, download } = await instance();
  await t.db.pool.query(`
    CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
    CREATE TRIGGER no_space BEFORE INSERT ON "Download" EXECUTE FUNCTION no_space()`);
  expect(await download()).toMatch(/^503 The disk of Forkless's database is full/);
  expect(await get('/readyz')).toMatch(/^503 .*The disk of Forkless's database is full/);

  const later = Date.now() + 60_000;
  const clock = jest.spyOn(Date, 'now').mockReturnValue(later);
  expect(await get('/readyz').finally(() => clock.mockRestore())).toMatch(/^200/);
});
