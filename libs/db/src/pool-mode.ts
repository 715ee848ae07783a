import { StartupError } from '@forkless/settings';
import type pg from 'pg';

const ROUNDS = 5;

/**
 * Refuses a pooler that lends a session for one transaction or statement: our locks, settings and LISTEN would pass
 * to others. Such a pooler either gives two clients the same session, or one client two. In session mode neither happens.
 * Ends `other`.
 */
export async function requireSessionMode(client: pg.Client, other: pg.Client): Promise<void> {
  const seen = new Map<number | undefined, pg.Client>();
  try {
    // Each asks twice in a row, or a pooler that takes its sessions in turn could look faithful.
    for (const asker of Array.from({ length: ROUNDS }, () => [client, client, other, other]).flat()) {
      const { rows } = await asker.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
      const owner = seen.get(rows[0]?.pid) ?? asker;
      if (owner === asker && seen.set(rows[0]?.pid, asker).size <= 2) continue;
      throw new StartupError(
        `The pooler at ${client.host}:${client.port} is in transaction or statement mode, but Forkless needs whole sessions for LISTEN and its locks. ` +
          'Set pool_mode=session for this database, or point DATABASE_URL at Postgres itself.',
      );
    }
  } finally {
    await other.end();
  }
}
