import { setFlagsFromString } from 'node:v8';
import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { PrismaClient } from './generated/client';

/** A class, so that Nest can inject it. `pool` is the same connections, for the few hot paths in plain SQL. */
export class Database extends PrismaClient {
  readonly pool: pg.Pool;

  constructor(url: string) {
    // Prisma's query compiler is WebAssembly. Left to itself, V8 optimizes it after the first few queries, which costs
    // every process over a second and 50 MB. With this budget it waits until the code is really busy.
    setFlagsFromString('--wasm-tiering-budget=2000000000');
    const pool = new pg.Pool({
      connectionString: url,
      max: 10,
      connectionTimeoutMillis: 5000,
      options: '-c TimeZone=UTC',
    });
    // A connection that Postgres drops fails its own query, and the pool opens another. Unheard, it would end the process.
    pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
    super({
      adapter: new PrismaPg(pool, { disposeExternalPool: true }),
      transactionOptions: { maxWait: 10_000, timeout: 20_000 },
    });
    this.pool = pool;
  }
}
