import type { BaselineSnapshot } from '@forkless/contracts';
import type { Prisma, Snapshot } from '@forkless/db';
import type { BaselineConfig } from '@forkless/model';
import { notFound } from '../core';

export async function findSnapshot(
  db: Prisma.TransactionClient,
  organizationId: string,
  number: string | number,
): Promise<Snapshot> {
  const snapshot =
    /^\d{1,9}$/.test(String(number)) &&
    (await db.snapshot.findUnique({
      where: { organizationId_number: { organizationId, number: Number(number) } },
    }));
  if (!snapshot) throw notFound(`snapshot "${number}"`);
  return snapshot;
}

export function presentSnapshot(
  row: Omit<Snapshot, 'frozen'>,
  enforcedId: string | null | undefined,
): BaselineSnapshot {
  return {
    id: row.id,
    number: row.number,
    config: row.config as BaselineConfig,
    author: row.author,
    note: row.note,
    restored_from: row.restoredFrom,
    enforced: row.id === enforcedId,
    created_at: row.createdAt.toISOString(),
  };
}
