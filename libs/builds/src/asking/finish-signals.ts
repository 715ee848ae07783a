import { EventEmitter, once } from 'node:events';
import type { Database } from '@forkless/db';
import type pg from 'pg';
import { FINISHED_CHANNEL } from '../build-state';

const RECONNECT_MS = 1000;

/**
 * Hears when any worker finishes a build. A signal can be lost, so a listener also polls.
 * BullMQ's own events would not do: they come a commit later, and not at all while Redis is away.
 */
export class FinishSignals {
  private readonly events = new EventEmitter().setMaxListeners(0);
  private client: pg.Client | undefined;
  private isClosed = false;

  constructor(private readonly db: Database) {}

  async listen(): Promise<void> {
    if (this.isClosed) return;
    const listenLater = () => void setTimeout(() => void this.listen(), RECONNECT_MS).unref();
    const client = await this.db.connections.open().catch(listenLater);
    if (!client) return;
    if (this.isClosed) return client.end();
    this.client = client;
    client.on('notification', ({ payload = '' }) => this.events.emit(`finished ${payload}`));
    client.once('end', listenLater);
    await client.query(`LISTEN ${FINISHED_CHANNEL}`).catch(() => client.end());
  }

  /** Settles when the build finishes, or after `limitMs`. */
  async next(buildId: string, limitMs: number): Promise<void> {
    await once(this.events, `finished ${buildId}`, { signal: AbortSignal.timeout(limitMs) }).catch(
      () => undefined,
    );
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.client?.end();
  }
}
