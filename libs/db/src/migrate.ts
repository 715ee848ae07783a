import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installPath, StartupError } from '@forkless/settings';
import type pg from 'pg';
import { Connections } from './connections';
import { requireSessionMode } from './pool-mode';

// The lock and the table are Prisma's own, so its CLI agrees with us about the database.
const MIGRATION_LOCK = 72707369;
const CREATE_LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`;
const TIMEOUT_SECONDS = 10;
// The lock outlasts our transactions, so a stopped process must lose its whole session. Postgres 13 lacks the setting.
const END_IF_STOPPED = `SELECT set_config(name, '${2 * TIMEOUT_SECONDS}s', false) FROM pg_settings WHERE name = 'idle_session_timeout'`;

interface Migration {
  readonly name: string;
  readonly sql: string;
  readonly checksum: string;
}

/** Applies the migrations that the database lacks, and returns their names. Safe to run from many processes at once. */
export async function migrate(url: string, folder = installPath('prisma/migrations')): Promise<string[]> {
  const connections = new Connections(url, TIMEOUT_SECONDS);
  const connect = () =>
    connections.open().catch((error: unknown) => Promise.reject(connections.explain(error)));
  const client = await connect();
  try {
    if (connections.isPooled) await requireSessionMode(client, await connect());
    await client.query(END_IF_STOPPED);
    await client.query('SELECT pg_advisory_lock($1)', [MIGRATION_LOCK]);
    await client.query(CREATE_LEDGER);
    const pending = await pendingMigrations(client, readMigrations(folder));
    for (const { name, sql, checksum } of pending) {
      await client.query('BEGIN');
      await client.query(sql);
      await client.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), checksum, name],
      );
      await client.query('COMMIT');
    }
    return pending.map(({ name }) => name);
  } finally {
    // Closing also rolls back a failed migration and frees the lock.
    await client.end();
  }
}

function readMigrations(folder: string): Migration[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort()
    .map((name) => {
      const sql = readFileSync(join(folder, name, 'migration.sql'), 'utf8');
      return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') };
    });
}

async function pendingMigrations(client: pg.Client, known: Migration[]): Promise<Migration[]> {
  const { rows } = await client.query<{ name: string; checksum: string }>(
    'SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL',
  );
  for (const applied of rows) {
    const ours = known.find(({ name }) => name === applied.name);
    if (!ours) {
      throw new StartupError(
        `The database has migration ${applied.name}, which this Forkless lacks. Run the newer Forkless that wrote it, or restore a backup.`,
      );
    }
    if (ours.checksum !== applied.checksum) {
      throw new StartupError(
        `Migration ${applied.name} was edited after it was applied. Reinstall Forkless to get the original back.`,
      );
    }
  }
  return known.filter(({ name }) => !rows.some((applied) => applied.name === name));
}
