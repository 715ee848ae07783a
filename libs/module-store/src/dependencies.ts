import type { Database, Prisma } from '@forkless/db';
import type { Logger, Settings } from '@forkless/settings';

export interface Dependencies {
  readonly settings: Settings;
  readonly db: Database;
  readonly logger: Logger;
}

/** An organization's id, or null for the public. */
export type Tenant = string | null;

/** Writes the audit event of a change, in the change's own transaction. */
export type Audit<T> = (tx: Prisma.TransactionClient, change: T) => Promise<unknown>;

/** How long a process may go on without seeing another's change to upstreams, pins or keys. */
export const FRESH_MS = 1000;
