import type { Prisma } from '@forkless/db';

async function lock(tx: Prisma.TransactionClient, key: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${key}, 0))`;
}

/** By name, since the first upload has no row to lock. A transaction takes one, before the totals. */
export const lockWorkspace = (tx: Prisma.TransactionClient, organizationId: string, name: string) =>
  lock(tx, `workspace ${organizationId} ${name}`);

export const lockTotals = (tx: Prisma.TransactionClient, organizationId: string) =>
  lock(tx, `posture ${organizationId}`);
