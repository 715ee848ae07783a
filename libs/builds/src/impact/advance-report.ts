import type { Database, ImpactReport, Prisma } from '@forkless/db';
import { UNFINISHED } from '../build-state';
import { entriesOf, type ImpactEntry, sidesOf } from './impact-entry';
import { judgeEntry } from './judge-entry';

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
    entries.push(
      isReady ? { ...entry, item: judgeEntry(entry, await sidesOf(db, organizationId, entry)) } : entry,
    );
  }
  const data = { subjects: entries as unknown as Prisma.JsonArray, done: !entries.some(isPending) };
  if (data.done || entries.some((entry, index) => entry !== known[index]))
    await db.impactReport.updateMany({ where: { organizationId, id, done: false }, data });
  return { ...report, ...data };
}
