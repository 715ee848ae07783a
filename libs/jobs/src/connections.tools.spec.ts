import { join } from 'node:path';
import { Database, migrate } from '@forkless/db';
import { postgresBinDir } from '@forkless/postgres';
import { createLogger } from '@forkless/service';
import {
  emptyDatabase,
  run,
  startValkey,
  succeeded,
  tempDir,
  testSettings,
  toolPath,
  waitFor,
  writeFiles,
} from '@forkless/testing';
import { startTlsPostgres } from './fixtures/tls-postgres';
import { Jobs } from './jobs';

const TLS_MODES = ['allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
const noMigrations = tempDir();
let postgres: Awaited<ReturnType<typeof startTlsPostgres>>;
let ca: string;

beforeAll(async () => {
  postgres = await startTlsPostgres();
  ca = `sslrootcert=${postgres.file('ca.crt')}`;
});
afterEach(() => {
  for (const name of ['PGSSLMODE', 'PGSSLROOTCERT', 'SSL_CERT_FILE'])
    Reflect.deleteProperty(process.env, name);
});

function openJobs(env: Record<string, string>) {
  const settings = testSettings(env);
  return Jobs.open(settings, createLogger(settings, 'test'));
}

/** What a start says. The migrations and the queue each connect by themselves, and must agree. */
async function start(query = '', base = postgres.url) {
  const url = query ? `${base}?${query}` : base;
  const attempts = [migrate(url, noMigrations), openJobs({ DATABASE_URL: url }).then((jobs) => jobs.close())];
  const [migration, queue] = await Promise.all(
    attempts.map((attempt) => attempt.then(() => 'started', String)),
  );
  expect(queue).toBe(migration);
  expect(migration).toMatch(/^started$|^StartupError/);
  expect(migration).not.toMatch(/hunter|that it is running/);
  return migration;
}

it('makes every connection over TLS, with its settings and those of the URL', async () => {
  const warnings = jest.spyOn(process, 'emitWarning');
  const url = `${postgres.url}?sslmode=require&${ca}&options=-c%20TimeZone%3DAsia/Tokyo%20-c%20work_mem%3D5MB`;
  const [db, jobs] = [new Database(url), await openJobs({ DATABASE_URL: url })];
  const done: string[] = [];
  await jobs.consume('build', 1, async ({ buildId }) => void done.push(buildId));
  await jobs.add('build', [{ data: { buildId: 'one' } }]);
  await waitFor(() => done.length > 0);
  const { rows } = await db.connections.exclusively('key', () =>
    db.pool.query(`SELECT ssl, current_setting('TimeZone') AS zone, current_setting('work_mem') AS memory
      FROM pg_stat_ssl WHERE pid = pg_backend_pid()`),
  );
  await Promise.all([jobs.close(), db.$disconnect()]);
  expect(rows).toEqual([{ ssl: true, zone: 'UTC', memory: '5MB' }]);
  expect(warnings).not.toHaveBeenCalled();
});

it.each(TLS_MODES)('with sslmode=%s checks the authority, and never goes without TLS', async (mode) => {
  expect(await start(`sslmode=${mode}`)).toMatch(/No authority that Node knows.*Set sslrootcert=FILE/);
  expect(await start(`sslmode=${mode}&${ca}`)).toBe('started');
  expect(await start(`sslmode=${mode}`, await emptyDatabase())).toMatch(/offers no TLS.*sslmode=disable/);
});

it('names cures that work, where psql connects and we do not', async () => {
  const psql = ['-c', 'SELECT', `${postgres.url}?sslmode=require`];
  succeeded(await run(join(postgresBinDir(), 'psql'), psql, { env: { HOME: tempDir() } }));
  expect(await start('sslmode=require')).toMatch(/Unlike psql.*sslmode=no-verify/);
  expect(await start('sslmode=no-verify')).toBe('started');
  expect(await start('uselibpqcompat=true&sslmode=require')).toBe('started');
  expect(await start('sslmode=disable', await emptyDatabase())).toBe('started');
});

it.each(['', 'sslmode=disable'])('with "%s" says that the server may require TLS', async (query) => {
  expect(await start(query)).toMatch(/pg_hba.conf.*had no TLS.*Add sslmode=verify-full/);
});

it('says what is wrong with sslrootcert', async () => {
  const rootedIn = (file: string) => start(`sslmode=require&sslrootcert=${file}`);
  const dir = writeFiles(tempDir(), { der: new Uint8Array([0x30, 0x82, 1]) });
  expect(await rootedIn(postgres.file('other-ca.crt'))).toMatch(/No authority in \S+other-ca.crt signed/);
  expect(await rootedIn(join(dir, 'lost'))).toMatch(/Cannot read \S+lost, the sslrootcert .*ENOENT/);
  expect(await rootedIn(dir)).toContain('EISDIR');
  expect(await rootedIn(join(dir, 'der'))).toContain('certificate in PEM');
});

it("takes sslrootcert=system for the system's authorities, and always checks then", async () => {
  expect(await start('sslrootcert=system&sslmode=no-verify')).toMatch(/No authority in \/etc\//);
  process.env['SSL_CERT_FILE'] = postgres.file('ca.crt');
  expect(await start('sslrootcert=system')).toBe('started');
});

it('obeys PGSSLMODE where the URL is silent, and refuses a misspelled one', async () => {
  const under = (PGSSLMODE: string, query = '') => Object.assign(process.env, { PGSSLMODE }) && start(query);
  for (const mode of TLS_MODES.slice(1)) expect(await under(mode)).toContain('No authority that Node knows');
  for (const mode of ['disable', 'allow']) expect(await under(mode)).toContain('had no TLS');
  expect(await under('no-verify')).toBe('started');
  expect(await under('require', ca)).toBe('started');
  expect(await under('verify_full')).toContain('PGSSLMODE is "verify_full". Set it to one of');
  expect(await under('disable', `sslmode=require&${ca}`)).toBe('started');
  process.env['PGSSLROOTCERT'] = postgres.file('ca.crt');
  expect(await under('require')).toContain('does not read PGSSLROOTCERT');
});

it('keeps PGSSLMODE from the embedded Postgres', async () => {
  process.env['PGSSLMODE'] = 'require';
  expect(await start('', process.env['FORKLESS_TEST_POSTGRES'])).toBe('started');
});

it.each([
  ['hunter2', 'hunter3', /password authentication failed.*Correct the user and password/],
  [':hunter2', '', /Correct the user and password/],
  [/postgres$/, 'nothing', /"nothing" does not exist.*Create that database/],
  ['forkless', 'stranger', /no pg_hba.conf entry.*\)\. Let this user and machine in/],
  ['forkless', 'certified', /sslcert=FILE&sslkey=FILE/],
])('names the cause when %s in the URL is "%s"', async (right, wrong, message) => {
  expect(await start(ca, postgres.url.replace(right, wrong))).toMatch(message);
});

it('shows a client certificate', async () => {
  const files = `sslcert=${postgres.file('certified.crt')}&sslkey=${postgres.file('certified.key')}`;
  expect(await start(`${ca}&${files}`, postgres.url.replace('forkless', 'certified'))).toBe('started');
  expect(await start(`${ca}&${files.replace('certified.key', 'ca.key')}`)).toContain('must be a pair');
});

it('refuses a certificate for another name in every mode, unless asked for verify-ca as libpq means it', async () => {
  await postgres.certify('DNS:db.example');
  for (const mode of TLS_MODES)
    expect(await start(`sslmode=${mode}&${ca}`)).toMatch(
      /Connect by a name.*uselibpqcompat=true&sslmode=verify-ca/,
    );
  expect(await start(`uselibpqcompat=true&sslmode=verify-ca&${ca}`)).toBe('started');
  await postgres.certify('IP:127.0.0.1');
});

it('says so when Redis refuses the password', async () => {
  const { url } = await startValkey();
  succeeded(await run(toolPath('valkey-cli'), ['-u', url, 'config', 'set', 'requirepass', 'right']));
  for (const REDIS_URL of [url, url.replace('//', '//:wrong@')])
    await expect(openJobs({ REDIS_URL })).rejects.toThrow('Correct the user and password in REDIS_URL');
  await (await openJobs({ REDIS_URL: url.replace('//', '//:right@') })).close();
});
