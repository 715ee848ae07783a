import type { Database, Workspace } from '@forkless/db';

const BATCH = 100;

/** By name, a few at a time, so that a large organization needs no more memory than a small one. */
export async function* everyWorkspace<Column extends keyof Workspace>(
  db: Database,
  organizationId: string,
  columns: Record<Column, true>,
): AsyncGenerator<Pick<Workspace, Column | 'name'>[]> {
  for (let after: string | undefined; ;) {
    const rows = (await db.workspace.findMany({
      where: { organizationId, name: { gt: after } },
      select: { ...(columns as object), name: true },
      orderBy: { name: 'asc' },
      take: BATCH,
    })) as Pick<Workspace, Column | 'name'>[];
    yield rows;
    if (rows.length < BATCH) return;
    after = rows.at(-1)?.name;
  }
}
