import type { Socket } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import type { StartupError } from '@forkless/settings';
import pg from 'pg';
import { connectFailure, NO_SESSION } from './connect-failure';
import { withExplicitTls } from './tls-mode';

// Shares of the timeout: how long a query may be silent before we ask about it, and how long asking may take.
const SILENCE = 0.4;
const INQUIRY = 0.6;
const DISK_FULL = '53100';

// Set by a statement, since a pooler refuses most settings at login, and hides the session's real id.
const BEGIN_SESSION = `SELECT pg_backend_pid() AS pid, count(set_config(key, value, false)) FROM json_each_text($1)`;
// A session that has only just finished counts too: its answer is on its way.
const WORKING_SESSIONS = `SELECT pid FROM pg_stat_activity
  WHERE wait_event_type IS DISTINCT FROM 'Client' OR state_change > now() - interval '1 second'`;

/** Whether Postgres is working for a session. Undefined names one that has not learned its id yet. */
type IsWorking = (pid: number | undefined) => boolean;

interface PoolShape {
  readonly max: number;
  /** A pooler has few sessions to share among all processes, and each of our connections keeps one. */
  readonly maxBehindPooler: number;
  /** Postgres's settings for each session. */
  readonly settings: Readonly<Record<string, string>>;
}

const ignore = (): void => undefined;

/**
 * Connections to one Postgres, on which neither side waits for good when the other is stopped or cut off.
 * pg's `query_timeout` would not do: it also ends a query that is only slow, and can put a connection back into
 * the pool in the middle of a transaction.
 */
export class Connections {
  private readonly url: string;
  private readonly config: pg.ClientConfig;
  private readonly timeoutMs: number;
  private inquiry: Promise<IsWorking> | undefined;
  private readonly onPooler: (() => unknown)[] = [];
  private answers = 0;
  /** Whether a pooler stands before Postgres. The first connection tells. */
  isPooled = false;
  /** When Postgres last refused a write for lack of space. It has no way to be asked. */
  diskFullAt = 0;

  constructor(url: string, timeoutSeconds: number) {
    this.timeoutMs = timeoutSeconds * 1000;
    this.url = withExplicitTls(url);
    this.config = { connectionString: this.url, connectionTimeoutMillis: this.timeoutMs, keepAlive: true };
  }

  pool({ max, maxBehindPooler, settings }: PoolShape): pg.Pool {
    // The pool does wait for this hook, though its type says otherwise.
    const onConnect = ((client: pg.Client) => this.watch(client, settings)) as (
      client: pg.ClientBase,
    ) => unknown;
    const pool = new pg.Pool({ ...this.config, max, onConnect }).on('error', ignore);
    this.onPooler.push(() => (pool.options.max = maxBehindPooler));
    return pool;
  }

  /** For a start or a command: what to tell the operator of a connection that could not be made. */
  explain(error: unknown): StartupError {
    return connectFailure(this.url, error);
  }

  /** A connection outside any pool, which the caller must end. */
  async open(): Promise<pg.Client> {
    const client = new pg.Client(this.config).on('error', ignore);
    await client.connect();
    await this.watch(client).catch(async (error: unknown) => {
      await client.end();
      throw error;
    });
    return client;
  }

  /**
   * Runs work that one process at a time should do. Waiting for the lock cannot drain a pool. It lapses when its
   * holder is stopped, who may wake and go on: so doing the work twice must do no harm.
   */
  async exclusively<T>(key: string, work: () => Promise<T>): Promise<T> {
    const client = await this.open();
    const done = new AbortController();
    try {
      await client.query('BEGIN');
      await client.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [key]);
      this.keepAwake(client, done.signal).catch(ignore);
      return await work();
    } finally {
      done.abort();
      await client.end();
    }
  }

  private async keepAwake(client: pg.Client, signal: AbortSignal): Promise<never> {
    for (;;) {
      await setTimeout(this.timeoutMs / 4, undefined, { signal });
      await client.query('SELECT');
    }
  }

  private async watch(
    client: pg.Client & { readyForQuery?: boolean; processID?: number },
    settings: PoolShape['settings'] = {},
  ): Promise<void> {
    const socket = client.connection.stream as Socket;
    const session: { pid?: number } = {};
    const onSilence = async (): Promise<unknown> => {
      // We have said goodbye, and only wait to hear the same.
      if (socket.writableEnded) return socket.destroy();
      if (client.readyForQuery) return;
      const { bytesRead } = socket;
      this.inquiry ??= this.inquire().finally(() => (this.inquiry = undefined));
      const isWorking = await this.inquiry;
      if (isWorking(session.pid) || socket.bytesRead > bytesRead)
        return socket.setTimeout(SILENCE * this.timeoutMs);
      const reason = session.pid === undefined ? NO_SESSION : 'Postgres stopped answering';
      return socket.destroy(Object.assign(new Error(reason), { code: 'ETIMEDOUT' }));
    };
    socket.setTimeout(SILENCE * this.timeoutMs).on('timeout', () => void onSilence());
    // A connection that is dropped fails its own query. Unheard, it would also end the process.
    client.on('error', ignore).connection.on('errorMessage', ({ code, routine }: pg.DatabaseError) => {
      // One large query that runs out of shared memory gets the same code.
      if (code === DISK_FULL && !routine?.startsWith('dsm_')) this.diskFullAt = Date.now();
    });
    client.connection.on('readyForQuery', () => this.answers++);
    // If we are the ones who stop, Postgres ends our transactions, and so frees our locks.
    const all = { ...settings, idle_in_transaction_session_timeout: 2 * this.timeoutMs };
    const { rows } = await client.query<{ pid: number }>(BEGIN_SESSION, [JSON.stringify(all)]);
    session.pid = rows[0]?.pid;
    if (session.pid === client.processID) return;
    this.isPooled = true;
    for (const shrink of this.onPooler.splice(0)) shrink();
  }

  /** Asks on a new connection, which tells a slow query from one that will never be answered. */
  private async inquire(): Promise<IsWorking> {
    const client = new pg.Client(this.config).on('error', ignore);
    void setTimeout(INQUIRY * this.timeoutMs, undefined, { ref: false }).then(() =>
      client.connection.stream.destroy(),
    );
    let answersAtLogin = Infinity;
    try {
      await client.connect();
      answersAtLogin = this.answers;
      const { rows } = await client.query<{ pid: number }>(WORKING_SESSIONS);
      return (pid) => pid === undefined || rows.some((row) => row.pid === pid);
    } catch (error) {
      // A Postgres that turns us away, as when it has no connection to spare, is alive.
      if (error instanceof pg.DatabaseError) return () => true;
      // A full pooler lets us in and has us wait. The sessions that we hold are well if some still answer.
      const isAlive = this.answers > answersAtLogin;
      return (pid) => isAlive && pid !== undefined;
    } finally {
      void client.end();
    }
  }
}
