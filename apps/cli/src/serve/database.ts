import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Database, migrate } from '@forkless/db';
import { clusterOwner, EmbeddedPostgres } from '@forkless/postgres';
import type { Service } from '@forkless/service';
import { databaseUrl, embeddedUrlFile, keptSecret, type Settings, StartupError } from '@forkless/settings';
import { requireSameSecret } from './instance-secret';

const PASSWORD = 'database-password';

const clusterIn = (dataDir: string): string => join(dataDir, 'postgres');

export async function startEmbeddedDatabase({ dataDir }: Settings): Promise<Service> {
  const dir = clusterIn(dataDir);
  if (existsSync(dir) && !existsSync(join(dataDir, PASSWORD))) {
    throw new StartupError(
      `${join(dataDir, PASSWORD)} is missing, and the database in ${dir} needs it. Restore it from a backup.`,
    );
  }
  const password = keptSecret(dataDir, PASSWORD);
  const postgres = await EmbeddedPostgres.start({ dir, password, durable: true });
  writeFileSync(embeddedUrlFile(dataDir), postgres.url, { mode: 0o600 });
  return {
    stop() {
      rmSync(embeddedUrlFile(dataDir), { force: true });
      return postgres.stop();
    },
  };
}

/** Starts the embedded database, if there is one and no server is running it. */
export async function startIdleDatabase(settings: Settings): Promise<Service | undefined> {
  const dir = clusterIn(settings.dataDir);
  const isIdle = !settings.externalDatabaseUrl && existsSync(dir) && !clusterOwner(dir);
  return isIdle ? startEmbeddedDatabase(settings) : undefined;
}

export async function prepareDatabase(settings: Settings): Promise<void> {
  await migrate(databaseUrl(settings));
  await withDatabase(settings, (db) => requireSameSecret(db, settings));
}

export async function withDatabase<T>(settings: Settings, use: (db: Database) => Promise<T>): Promise<T> {
  const db = new Database(databaseUrl(settings), settings.databaseTimeoutSeconds);
  return use(db).finally(() => db.$disconnect());
}
