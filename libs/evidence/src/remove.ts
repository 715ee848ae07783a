import type { Database, Prisma, Workspace } from '@forkless/db';
import { lockWorkspace } from './locks';
import { SHARE, updateTotals } from './totals';

const BATCH = 1000;

/** With all its runs. False if no workspace meets `where` any longer. */
export async function removeWorkspace(
  tx: Prisma.TransactionClient,
  where: Pick<Workspace, 'id' | 'organizationId' | 'name'> & Prisma.WorkspaceWhereInput,
  now = new Date(),
): Promise<boolean> {
  await lockWorkspace(tx, where.organizationId, where.name);
  const before = await tx.workspace.findFirst({ where, select: SHARE });
  if (!before) return false;
  await tx.workspace.deleteMany({ where });
  await updateTotals(tx, where.organizationId, { before, after: null, now });
  return true;
}

/** Deletes the runs that were checked before a time, the workspaces that have no other, and the days of the trend. */
export async function expireEvidence(db: Database, before: Date, now = new Date()): Promise<void> {
  const old = { checkedAt: { lt: before } };
  const select = { id: true, organizationId: true, name: true };
  for (;;) {
    const workspaces = await db.workspace.findMany({
      where: { OR: [old, { runs: { some: old } }] },
      select,
      take: BATCH,
    });
    if (workspaces.length === 0) break;
    for (const workspace of workspaces) {
      await db.$transaction(async (tx) => {
        // It takes the workspace's lock, without which an upload could count on a result that is being deleted.
        if (await removeWorkspace(tx, { ...workspace, ...old }, now)) return;
        const { id, organizationId } = workspace;
        await tx.checkRun.deleteMany({ where: { organizationId, workspaceId: id, ...old } });
        await tx.$executeRaw`
          DELETE FROM "CheckResult" result WHERE "organizationId" = ${organizationId}::uuid AND "workspaceId" = ${id}::uuid
            AND NOT EXISTS (SELECT FROM "CheckRun" WHERE "workspaceId" = ${id}::uuid AND digest = result.digest)`;
      });
    }
  }
  // The last day before that time stays, since it holds until the next.
  await db.$executeRaw`
    DELETE FROM "PostureDay" past WHERE day < ${before}::date AND EXISTS (
      SELECT FROM "PostureDay" WHERE "organizationId" = past."organizationId" AND day > past.day AND day <= ${before}::date)`;
}
