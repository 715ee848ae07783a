import { setFlagsFromString } from 'node:v8';
import { PrismaPg } from '@prisma/adapter-pg';
import type pg from 'pg';
import { Connections } from './connections';
import { PrismaClient } from './generated/client';

/** A class, so that Nest can inject it. `pool` is the same connections, for the few hot paths in plain SQL. */
export class Database extends PrismaClient {
  readonly pool: pg.Pool;
  readonly connections: Connections;

  constructor(url: string, timeoutSeconds = 5) {
    // Prisma's query compiler is WebAssembly. Left to itself, V8 optimizes it after the first few queries, which costs
    // every process over a second and 50 MB. With this budget it waits until the code is really busy.
    setFlagsFromString('--wasm-tiering-budget=2000000000');
    const connections = new Connections(url, timeoutSeconds);
    const pool = connections.pool({ max: 10, maxBehindPooler: 4, settings: { TimeZone: 'UTC' } });
    super({
      adapter: new PrismaPg(pool, { disposeExternalPool: true }),
      transactionOptions: { maxWait: 10_000, timeout: 20_000 },
    });
    this.pool = pool;
    this.connections = connections;
  }
}
