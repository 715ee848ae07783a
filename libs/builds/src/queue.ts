import { setTimeout } from 'node:timers/promises';
import type { Logger } from '@forkless/service';
import { databaseUrl, type Settings, StartupError } from '@forkless/settings';
import { createPostgresBackend, Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';

// A job says only "a build is waiting". Which one runs next is decided in Postgres, where the builds are:
// so tenants take turns, and a lost job loses nothing.
const QUEUE = 'builds';
const CONNECT_LIMIT_MS = 15_000;

interface Closable {
  close(): Promise<void>;
}

export interface BuildQueue extends Closable {
  /** Does not wait, and cannot fail: workers also look for waiting builds by themselves. */
  announce(buildId: string): void;
}

const postgres = (settings: Settings) => ({ connectionString: databaseUrl(settings), migrate: true, max: 3 });

function redis(url: string, options: { maxRetriesPerRequest: number | null }): Redis {
  return new Redis(url, { ...options, retryStrategy: () => 500 }).on('error', () => undefined);
}

async function ready(part: { waitUntilReady(): Promise<unknown> }, settings: Settings): Promise<void> {
  const late = setTimeout(CONNECT_LIMIT_MS, 'late', { ref: false });
  if ((await Promise.race([part.waitUntilReady(), late])) !== 'late') return;
  const name = settings.redisUrl ? 'Redis' : 'Postgres';
  throw new StartupError(`Cannot reach the build queue on ${name}. Check that it is running, and its URL.`);
}

const warnTo = (logger: Logger) => (error: Error) =>
  logger.warn({ reason: error.message }, 'The build queue failed');

export async function openBuildQueue(settings: Settings, logger: Logger): Promise<BuildQueue> {
  const client = settings.redisUrl ? redis(settings.redisUrl, { maxRetriesPerRequest: 1 }) : undefined;
  const queue = client
    ? new Queue(QUEUE, { connection: client })
    : new Queue(QUEUE, { connection: postgres(settings) }, createPostgresBackend);
  queue.on('error', warnTo(logger));
  await ready(queue, settings);
  return {
    announce(buildId) {
      queue.add('build', { buildId }, { removeOnComplete: true, removeOnFail: true }).catch(warnTo(logger));
    },
    async close() {
      await queue.close();
      client?.disconnect();
    },
  };
}

export async function consumeBuildQueue(
  settings: Settings,
  logger: Logger,
  run: () => Promise<void>,
): Promise<Closable> {
  const client = settings.redisUrl ? redis(settings.redisUrl, { maxRetriesPerRequest: null }) : undefined;
  const options = { concurrency: settings.workerConcurrency, runRetryDelay: 500 };
  const worker = client
    ? new Worker(QUEUE, run, { ...options, connection: client })
    : new Worker(QUEUE, run, { ...options, connection: postgres(settings) }, createPostgresBackend);
  worker.on('error', warnTo(logger));
  await ready(worker, settings);
  return {
    async close() {
      await worker.close(true);
      client?.disconnect();
    },
  };
}
