import { Database } from '@forkless/db';
import { databaseUrl, loadSettings, type Settings } from '@forkless/settings';
import { CliError, messageOf } from '../errors';

function notReady(error: unknown): CliError {
  const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
  return new CliError(
    `The database is not ready (${cause}). Start \`forkless serve\` with the same FORKLESS_DATA_DIR or DATABASE_URL.`,
  );
}

/** Runs on the database of the `forkless serve` that has the same settings. */
export async function withDatabase<T>(work: (db: Database, settings: Settings) => Promise<T>): Promise<T> {
  const settings = loadSettings();
  const db = new Database(databaseUrl(settings), settings.databaseTimeoutSeconds);
  try {
    const client = await db.pool.connect().catch((error: unknown) => {
      if (settings.externalDatabaseUrl) throw db.connections.explain(error);
      throw notReady(error);
    });
    client.release();
    await db.pool.query('SELECT 1 FROM _prisma_migrations LIMIT 1').catch((error: unknown) => {
      throw notReady(error);
    });
    return await work(db, settings);
  } finally {
    await db.$disconnect();
  }
}
