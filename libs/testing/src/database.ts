import { join } from 'node:path';
import { migrate } from '@forkless/db';
import { EmbeddedPostgres } from '@forkless/postgres';
import { loadSettings, type Settings } from '@forkless/settings';
import pg from 'pg';
import { onCleanUp } from './clean-up';
import { tempDir } from './files';

let cluster: Promise<string> | undefined;
let databases = 0;

async function startCluster(): Promise<string> {
  const postgres = await EmbeddedPostgres.start({
    dir: join(tempDir(), 'postgres'),
    password: 'test',
    durable: false,
  });
  onCleanUp(() => postgres.stop());
  return postgres.url;
}

/** The URL of a new database with nothing in it, on a real Postgres that the suite shares. */
export async function emptyDatabase(): Promise<string> {
  const url = new URL(await (cluster ??= startCluster()));
  const name = `test_${++databases}`;
  const client = new pg.Client(url.href);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
  url.pathname = name;
  return url.href;
}

export async function testDatabase(): Promise<string> {
  const url = await emptyDatabase();
  await migrate(url);
  return url;
}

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
