import type { Database } from '@forkless/db';
import type { Jobs, Postponement } from '@forkless/jobs';
import { advanceReport } from './advance-report';

const LOOK_AGAIN: Postponement = { delayMs: 500 };

/** Follows a report's builds until each of its entries is judged. */
export async function runImpactJob(db: Database, reportId: string): Promise<Postponement | undefined> {
  const report = await db.impactReport.findFirst({ where: { id: reportId, done: false } });
  return !report || (await advanceReport(db, report)).done ? undefined : LOOK_AGAIN;
}

/** Queues again the unfinished reports that have no job. */
export async function sweepImpactReports(db: Database, jobs: Jobs): Promise<void> {
  const reports = await db.impactReport.findMany({ where: { done: false }, select: { id: true } });
  if (reports.length > 0)
    await jobs.add(
      'impact',
      reports.map(({ id }) => ({ data: { reportId: id } })),
    );
}
