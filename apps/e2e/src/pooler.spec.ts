import { Database, migrate } from '@forkless/db';
import {
  emptyDatabase,
  fakeRegistry,
  onCleanUp,
  startForkless,
  tempDir,
  waitFor,
  workspace,
} from '@forkless/testing';
import { call, commandLine, RULE, step } from './fixtures/command-line';
import { admin, download, enforce } from './fixtures/download';
import { startPgBouncer } from './fixtures/pgbouncer';

function open(url: string, timeoutSeconds?: number) {
  const db = new Database(url, timeoutSeconds);
  onCleanUp(() => db.$disconnect());
  return db;
}

const start = (url: string) => migrate(url, tempDir()).then(() => 'started', String);

it('runs behind a PgBouncer with its defaults, from an empty database to a crowd of downloads', async () => {
  const modules = ['a', 'b', 'c', 'd', 'e'].map((name) => `acme/${name}/null`);
  const upstream = await fakeRegistry(
    Object.fromEntries(modules.map((module) => [module, { '1.0.0': { 'main.tf': step('one') } }])),
    { delivery: 'zip' },
  );
  const direct = await emptyDatabase();
  const DATABASE_URL = await startPgBouncer(direct);
  const forkless = await startForkless({
    env: {
      DATABASE_URL,
      FORKLESS_UPSTREAM: upstream.url,
      FORKLESS_PUBLIC_PREVIEW: 'false',
      FORKLESS_SIGN_UP: 'false',
    },
  });
  const made = await forkless.cli('admin', 'create-org', 'acme', '--owner', 'me@acme.example', '--json');
  const { token } = JSON.parse(made.stdout);
  await enforce(forkless.url, token, 'acme', [RULE]);

  const results = await Promise.all(
    Array.from({ length: 50 }, async (_, at) => {
      await admin(forkless.url, token, 'POST', '/orgs/acme/tokens', { name: 'ci' });
      return download(forkless.url, token, modules[at % modules.length]);
    }),
  );
  for (const { files } of results) expect(files['main.tf']).not.toContain('provisioner');
  const ws = workspace('terraform', {
    files: { 'main.tf': call('a', 'acme.forkless.localhost/acme/a/null') },
    cliConfig: forkless.cliConfig('acme', token),
  });
  await ws.ok('get');

  // PgBouncer keeps a session that it has opened, unless it is left in a transaction, as that of a fetch's lock is.
  const { rows } = await open(direct).pool.query(
    'SELECT query FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()',
  );
  expect(rows.length).toBeLessThan(20);
  expect(rows.filter(({ query }) => query.startsWith('LISTEN'))).not.toEqual([]);
  expect(forkless.server.log().match(/.*"level":"(warn|error)".*/g)).toBeNull();
  expect(await forkless.stop()).toBe(0);
});

it('gives each pool its own settings, which do not pass to the next client of a session', async () => {
  const url = await startPgBouncer(await emptyDatabase(), { default_pool_size: 1 });
  const sql = `SELECT pg_backend_pid() AS pid, current_setting('TimeZone') AS zone, current_setting('synchronous_commit') AS waits`;
  const db = open(url);
  const settings = { TimeZone: 'Asia/Tokyo', synchronous_commit: 'off' };
  const other = db.connections.pool({ max: 1, maxBehindPooler: 1, settings });
  const [first] = (await other.query(sql).finally(() => other.end())).rows;
  expect(first).toMatchObject({ zone: 'Asia/Tokyo', waits: 'off' });
  expect((await db.pool.query(sql)).rows).toEqual([{ pid: first.pid, zone: 'UTC', waits: 'on' }]);
});

it('holds fewer connections behind a pooler, and only there', async () => {
  const direct = await emptyDatabase();
  const held = async ({ pool }: Database) => {
    await pool.query('SELECT');
    await Promise.all(Array.from({ length: 20 }, () => pool.query('SELECT')));
    return pool.totalCount;
  };
  expect([await held(open(direct)), await held(open(await startPgBouncer(direct)))]).toEqual([10, 4]);
});

it.concurrent('says that the pooler is full, and lets a slow query finish meanwhile', async () => {
  const db = open(await startPgBouncer(await emptyDatabase(), { default_pool_size: 2 }), 2);
  const [slow, busy] = [await db.pool.connect(), await db.pool.connect()];
  const ticking = setInterval(() => void busy.query('SELECT'), 200);
  const [finished, refusal] = await Promise.all([
    slow.query('SELECT pg_sleep(3)').then(() => 'finished', String),
    db.pool.connect().catch((error) => db.connections.explain(error).message),
  ]);
  clearInterval(ticking);
  await busy.query('SELECT');
  for (const client of [slow, busy]) client.release();
  expect(finished).toBe('finished');
  expect(refusal).toMatch(/no session began.*default_pool_size/);
});

it.concurrent.each([
  [{ pool_mode: 'transaction' }, 0],
  [{ pool_mode: 'transaction', server_round_robin: 1 }, 2],
  [{ pool_mode: 'statement' }, 3],
])('refuses to start with %j and %d idle sessions', async (settings, idle) => {
  const url = await startPgBouncer(await emptyDatabase(), settings);
  const { pool } = open(url);
  await Promise.all(Array.from({ length: idle }, () => pool.query('SELECT pg_sleep(0.2)')));
  expect(await start(url)).toMatch(/transaction or statement mode.*pool_mode=session/);
});

it("names the cure for each of PgBouncer's refusals, in `forkless admin` too", async () => {
  const url = await startPgBouncer(await emptyDatabase(), { max_client_conn: 3 });
  const wrongPassword = url.replace('@', 'x@');
  expect(await start(wrongPassword)).toContain('Correct the user and password');
  expect(await start(`${url}x`)).toContain("Add it to the pooler's [databases]");
  expect(await start(`${url}?options=-cjit%3Doff`)).toContain('Take it out of DATABASE_URL');
  expect(await start(`${url}?sslmode=require`)).toContain('offers no TLS');
  const cli = commandLine(tempDir(), { DATABASE_URL: wrongPassword });
  expect((await cli.run('admin', 'operator', 'me@acme.example')).stderr).toContain(
    'Correct the user and password',
  );

  const { connections } = open(url);
  for (let held = 0; held < 3; held++) {
    const client = await waitFor(() => connections.open());
    onCleanUp(() => client.end());
  }
  expect(await start(url)).toContain("Raise the pooler's max_client_conn");
});
