import { randomUUID } from 'node:crypto';
import type { Database } from '@forkless/db';
import { ownGenerator } from './generator';

const ALIVE_SECONDS = 10;

/** Whether any worker is running, or any of one generator. */
export async function isWorkerAlive(db: Database, generator?: string): Promise<boolean> {
  const { rowCount } = await db.pool.query(
    `SELECT 1 FROM "WorkerHeartbeat"
     WHERE "seenAt" > now() - interval '${ALIVE_SECONDS} seconds' AND generator = coalesce($1, generator) LIMIT 1`,
    [generator],
  );
  return rowCount === 1;
}

/** A worker's sign of life, in Postgres. */
export class Heartbeat {
  private readonly id = randomUUID();
  private lastBeat = 0;

  constructor(private readonly db: Database) {}

  get isRecent(): boolean {
    return Date.now() - this.lastBeat < ALIVE_SECONDS * 1000;
  }

  async beat(): Promise<void> {
    await this.db.pool.query(
      `INSERT INTO "WorkerHeartbeat" (id, generator, "seenAt") VALUES ($1, $2, now())
       ON CONFLICT (id) DO UPDATE SET "seenAt" = now()`,
      [this.id, ownGenerator()],
    );
    this.lastBeat = Date.now();
  }

  async end(): Promise<void> {
    await this.db.workerHeartbeat.deleteMany({ where: { id: this.id } });
  }
}
