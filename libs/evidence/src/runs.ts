import type { CheckRun, Prisma } from '@forkless/db';
import { unpack, type Verdicts } from './verdicts';

const BATCH = 1000;

export type WorkspaceKey = Pick<CheckRun, 'organizationId' | 'workspaceId'>;

/** In the order of their checks, and then of their arrival. */
export async function* runsInOrder(
  db: Prisma.TransactionClient,
  where: WorkspaceKey & Prisma.CheckRunWhereInput,
): AsyncGenerator<CheckRun> {
  for (let last: CheckRun | undefined; ;) {
    const after: Prisma.CheckRunWhereInput = last
      ? {
          checkedAt: { gte: last.checkedAt },
          OR: [{ checkedAt: { gt: last.checkedAt } }, { id: { gt: last.id } }],
        }
      : {};
    const runs = await db.checkRun.findMany({
      where: { AND: [where, after] },
      orderBy: [{ checkedAt: 'asc' }, { id: 'asc' }],
      take: BATCH,
    });
    yield* runs;
    if (runs.length < BATCH) return;
    last = runs.at(-1);
  }
}

/** Undefined if they were deleted since the run was read. */
export async function verdictsOf(
  db: Prisma.TransactionClient,
  { organizationId, workspaceId, digest }: CheckRun,
): Promise<Verdicts | undefined> {
  const result = await db.checkResult.findFirst({ where: { organizationId, workspaceId, digest } });
  return result ? unpack(result.verdicts) : undefined;
}
