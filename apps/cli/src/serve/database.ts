import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Database, migrate } from '@forkless/db';
import { EmbeddedPostgres } from '@forkless/postgres';
import type { Service } from '@forkless/service';
import {
  databaseUrl,
  deriveKey,
  embeddedUrlFile,
  keptSecret,
  type Settings,
  StartupError,
} from '@forkless/settings';

export async function startEmbeddedDatabase({ dataDir }: Settings): Promise<Service> {
  const password = keptSecret(dataDir, 'database-password');
  const postgres = await EmbeddedPostgres.start({ dir: join(dataDir, 'postgres'), password, durable: true });
  writeFileSync(embeddedUrlFile(dataDir), postgres.url, { mode: 0o600 });
  return {
    stop() {
      rmSync(embeddedUrlFile(dataDir), { force: true });
      return postgres.stop();
    },
  };
}

export async function prepareDatabase(settings: Settings): Promise<void> {
  await migrate(databaseUrl(settings));
  await withDatabase(settings, (db) => requireSameSecret(db, settings));
}

export async function withDatabase<T>(settings: Settings, use: (db: Database) => Promise<T>): Promise<T> {
  const db = new Database(databaseUrl(settings));
  return use(db).finally(() => db.$disconnect());
}

/** A process with another secret would reject the others' archive URLs, and could not read the signing key. */
async function requireSameSecret(db: Database, settings: Settings): Promise<void> {
  const fact = { name: 'secret_fingerprint', value: deriveKey(settings, 'fingerprint').toString('hex') };
  await db.instanceFact.createMany({ data: fact, skipDuplicates: true });
  if (await db.instanceFact.findFirst({ where: fact })) return;
  throw new StartupError(
    'This database was set up with another secret. Set FORKLESS_SECRET to the same value on every process; ' +
      'if it was never set, the value is in the file `secret` of the first data folder.',
  );
}
