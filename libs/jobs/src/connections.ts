import { Connections as PostgresConnections } from '@forkless/db';
import { databaseUrl, type Settings } from '@forkless/settings';
import {
  createPostgresBackend,
  type Processor,
  Queue,
  runMigrations,
  Worker,
  type WorkerOptions,
} from 'bullmq';
import { Redis, type RedisOptions } from 'ioredis';
import { jobKinds } from './job-kinds';

export type AnyQueue = Pick<
  Queue,
  | 'addBulk'
  | 'getJob'
  | 'getJobCountByTypes'
  | 'getJobScheduler'
  | 'upsertJobScheduler'
  | 'waitUntilReady'
  | 'close'
>;
export type AnyWorker = Pick<Worker, 'waitUntilReady' | 'close'>;

/** Where BullMQ keeps its jobs. All of a process's queues and workers share these connections. */
export interface Connections {
  readonly serverName: string;
  prepare(): Promise<unknown>;
  queue(name: string): AnyQueue;
  worker(name: string, process: Processor, options: Omit<WorkerOptions, 'connection'>): AnyWorker;
  close(): Promise<void>;
}

type OnError = (error: Error) => void;

const QUERY_CONNECTIONS = 2;
const COMMAND_LIMIT_MS = 5000;

function onPostgres(settings: Settings, onError: OnError): Connections {
  const connection = new PostgresConnections(databaseUrl(settings), settings.databaseTimeoutSeconds).pool({
    // A worker holds one connection for good, on which it listens for new jobs.
    max: QUERY_CONNECTIONS + Object.keys(jobKinds).length,
    // A job that a crash loses is queued again from its record, so no job has to wait for the disk.
    options: '-c search_path=bullmq -c synchronous_commit=off',
  });
  connection.setMaxListeners(0).on('error', onError);
  return {
    serverName: 'Postgres',
    async prepare() {
      const client = await connection.connect();
      await runMigrations(client).finally(() => client.release());
    },
    queue: (name) => new Queue(name, { connection }, createPostgresBackend).on('error', onError),
    worker: (name, process, options) =>
      new Worker(name, process, { ...options, connection }, createPostgresBackend).on('error', onError),
    close: () => connection.end(),
  };
}

function onRedis(url: string, onError: OnError): Connections {
  const connect = (options: RedisOptions): Redis =>
    new Redis(url, { ...options, retryStrategy: () => 500 }).setMaxListeners(0).on('error', () => undefined);
  // While Redis is away, whoever adds a job is told at once. A worker waits for it to come back.
  const forQueues = connect({ enableOfflineQueue: false, commandTimeout: COMMAND_LIMIT_MS });
  const forWorkers = connect({ maxRetriesPerRequest: null, lazyConnect: true });
  return {
    serverName: 'Redis',
    prepare: () => Promise.resolve(),
    queue: (name) => new Queue(name, { connection: forQueues }).on('error', onError),
    worker: (name, process, options) =>
      new Worker(name, process, { ...options, connection: forWorkers }).on('error', onError),
    async close() {
      for (const client of [forQueues, forWorkers]) client.disconnect();
    },
  };
}

export const openConnections = (settings: Settings, onError: OnError): Connections =>
  settings.redisUrl ? onRedis(settings.redisUrl, onError) : onPostgres(settings, onError);
