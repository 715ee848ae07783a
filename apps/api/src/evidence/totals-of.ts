import type { Database } from '@forkless/db';
import { currentTotals, SHARE, type Totals, totalsOfOne } from '@forkless/evidence';

/** The organization's, or those of the workspace with this name. */
export async function totalsOf(db: Database, organizationId: string, name?: string): Promise<Totals> {
  if (!name) return currentTotals(db, organizationId);
  return totalsOfOne(await db.workspace.findFirst({ where: { organizationId, name }, select: SHARE }));
}
