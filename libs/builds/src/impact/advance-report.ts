import type { Database, ImpactReport, Prisma } from '@forkless/db';
import type { ImpactItem } from '@forkless/model';
import { findBuild, readReport, UNFINISHED } from '../build-state';
import { compareReports } from './compare-reports';

/** One line of an impact report, as it is stored. `item.preview_id` is its build under the draft. */
export interface ImpactEntry {
  readonly item: ImpactItem;
  /** Its build under the Enforced Baseline. */
  readonly beforeId: string | null;
}

export const entriesOf = ({ subjects }: ImpactReport): ImpactEntry[] => subjects as unknown as ImpactEntry[];

const isPending = ({ item }: ImpactEntry): boolean => item.status === 'pending';
const buildIdsOf = ({ item, beforeId }: ImpactEntry): string[] =>
  [item.preview_id ?? [], beforeId ?? []].flat();

/** Judges the entries whose builds have ended, and stores the report if that changed it. */
export async function advanceReport(db: Database, report: ImpactReport): Promise<ImpactReport> {
  const { id, organizationId } = report;
  const known = entriesOf(report);
  const unfinished = await db.build.findMany({
    where: { organizationId, id: { in: known.filter(isPending).flatMap(buildIdsOf) }, status: UNFINISHED },
    select: { id: true },
  });
  const running = new Set(unfinished.map((build) => build.id));
  const entries: ImpactEntry[] = [];
  for (const entry of known) {
    const isReady = isPending(entry) && !buildIdsOf(entry).some((buildId) => running.has(buildId));
    entries.push(isReady ? { ...entry, item: await judge(db, organizationId, entry) } : entry);
  }
  const data = { subjects: entries as unknown as Prisma.JsonArray, done: !entries.some(isPending) };
  if (data.done || entries.some((entry, index) => entry !== known[index]))
    await db.impactReport.updateMany({ where: { organizationId, id, done: false }, data });
  return { ...report, ...data };
}

async function judge(
  db: Database,
  organizationId: string,
  { item, beforeId }: ImpactEntry,
): Promise<ImpactItem> {
  const reportOf = async (id: string | null) => (id ? readReport(db, organizationId, id) : undefined);
  const build = item.preview_id ? await findBuild(db, organizationId, item.preview_id) : undefined;
  const after = await reportOf(item.preview_id);
  const difference = after ? compareReports(await reportOf(beforeId), after) : { outcomes: [], files: [] };
  if (!build || build.error) {
    const message = build?.error?.message ?? 'Its build was cleaned up. Run the report again.';
    return { ...item, ...difference, status: 'failed', message };
  }
  return {
    ...item,
    ...difference,
    status: difference.files.length > 0 || !beforeId ? 'changed' : 'unchanged',
  };
}
