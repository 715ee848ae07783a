import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { EmbeddedPostgres } from '@forkless/postgres';
import { loadSettings, type Settings } from '@forkless/settings';
import pg from 'pg';
import { onCleanUp } from './clean-up';
import { tempDir } from './files';
import { requireTier } from './tier';

const TEMPLATE = 'migrated';

async function execute(url: string, sql: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

async function createDatabase(serverUrl: string, name: string, template = 'template0'): Promise<string> {
  await execute(serverUrl, `CREATE DATABASE "${name}" TEMPLATE ${template}`);
  return new URL(name, serverUrl).href;
}

/**
 * Starts one Postgres for this process and its children, with a migrated database for tests to copy.
 * @public tools/jest/global-setup.mjs calls it.
 */
export async function sharePostgres(): Promise<string> {
  const postgres = await EmbeddedPostgres.start({
    dir: join(tempDir(), 'postgres'),
    password: 'test',
    durable: false,
    maxConnections: 1000,
  });
  onCleanUp(() => postgres.stop());
  // Loaded here, so that the other helpers work before the Prisma client is generated.
  const { migrate } = await import('@forkless/db');
  await migrate(await createDatabase(postgres.url, TEMPLATE));
  return (process.env['FORKLESS_TEST_POSTGRES'] = postgres.url);
}

async function newDatabase(template?: string): Promise<string> {
  requireTier('database');
  const serverUrl = process.env['FORKLESS_TEST_POSTGRES'] ?? (await sharePostgres());
  const name = `test-${randomUUID()}`;
  // Files that never reached the disk are far quicker to delete than all of them at the end.
  onCleanUp(() => execute(serverUrl, `DROP DATABASE "${name}" WITH (FORCE)`));
  return createDatabase(serverUrl, name, template);
}

/** The URL of a new database with nothing in it. */
export const emptyDatabase = (): Promise<string> => newDatabase();

/** The URL of a new database with every migration applied. */
export const testDatabase = (): Promise<string> => newDatabase(TEMPLATE);

/** Nothing listens there, so a test that forgets its upstream reaches no outside host. */
export const CLOSED_URL = 'http://127.0.0.1:9';

export function testSettings(env: Record<string, string> = {}): Settings {
  return loadSettings({
    FORKLESS_DATA_DIR: tempDir(),
    FORKLESS_UPSTREAM: CLOSED_URL,
    FORKLESS_PROVIDER_REGISTRY: CLOSED_URL,
    FORKLESS_LOG_LEVEL: 'silent',
    ...env,
  });
}
