import type { Database } from '@forkless/db';
import type { Jobs } from '@forkless/jobs';
import { UNFINISHED } from '../build-state';
import { jobOf } from '../turns';
import { type BuildRunner, waitingColumns } from './build-runner';

/**
 * Queues again the unfinished builds that have no job, as after Redis was flushed. While the queue cannot be reached
 * at all, it starts waiting builds directly, so that downloads go on.
 */
export async function sweepBuilds(db: Database, jobs: Jobs, runner: BuildRunner): Promise<void> {
  const where = { status: UNFINISHED };
  const unfinished = await db.build.count({ where });
  if (unfinished === 0) return;
  const queued = await jobs.count('build').catch(() => 'away' as const);
  if (queued !== 'away' && queued >= unfinished) return;
  const builds = await db.build.findMany({
    where,
    select: waitingColumns,
    orderBy: [{ turn: 'asc' }, { purpose: 'asc' }, { id: 'asc' }],
  });
  if (queued === 'away') for (const build of builds) runner.runWithoutJob(build);
  else await jobs.add('build', builds.map(jobOf));
}
