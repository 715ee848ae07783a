import type { Prisma } from './generated/client';

/** Writes the audit event of a change, in the change's own transaction. */
export type Audit<T> = (tx: Prisma.TransactionClient, change: T) => Promise<unknown>;
