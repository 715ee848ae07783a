import type { Database } from '@forkless/db';
import type { JobData, Jobs, Postponement } from '@forkless/jobs';
import { type Slot, Slots } from '../running/slots';
import { collectGarbage } from '../threads/collect-garbage';
import { mustYield } from '../turns';
import { type PartDependencies, runPart } from './run-part';

/** On each worker. They are of different organizations, so that one slow git host holds up nobody else. */
export const ANALYSES_AT_ONCE = 2;
const GRACE_MS = 5000;
/** Until then, the API may still be adding the job, and only that job has the token. */
const LOST_AFTER_MS = 15_000;
const AT_ONCE: Postponement = { delayMs: 0 };
const SOON: Postponement = { delayMs: 250 };

/** Analyses share one thread at a time, so that the other is always there for downloads. */
function oneAtATime(threads: PartDependencies['threads']): PartDependencies['threads'] {
  let last: Promise<unknown> = Promise.resolve();
  return {
    run(step, input, signal) {
      const result = last.then(() => threads.run(step, input, signal));
      last = result.then(
        () => undefined,
        () => undefined,
      );
      return result;
    },
  };
}

/** Runs the analyses that the queue delivers to this worker, a part with each delivery. */
export class AnalysisRunner {
  private readonly deps: PartDependencies;
  private readonly slots = new Slots(ANALYSES_AT_ONCE);
  private isStopping = false;

  constructor(deps: PartDependencies) {
    this.deps = { ...deps, threads: oneAtATime(deps.threads) };
  }

  async runJob(job: JobData['analysis']): Promise<Postponement | undefined> {
    const { db } = this.deps;
    const where = { id: job.analysisId, done: false };
    const waiting = await db.analysis.findFirst({ where, select: { organizationId: true } });
    if (!waiting) return undefined;
    // As a preview does, it lets the organization's downloads go first.
    const mustWait = (await mustYield(db, { ...waiting, purpose: 'preview' })) || this.isStopping;
    const slot = mustWait ? undefined : this.slots.take(job.analysisId, waiting.organizationId);
    return slot ? this.advance(job, slot).finally(() => slot.release()) : SOON;
  }

  /** Lets running parts finish, and leaves the slow ones to another worker. */
  stop(): Promise<void> {
    this.isStopping = true;
    return this.slots.drain(GRACE_MS);
  }

  private async advance(
    { analysisId, sealedToken }: JobData['analysis'],
    slot: Slot,
  ): Promise<Postponement | undefined> {
    const { db } = this.deps;
    const where = { id: analysisId, done: false };
    const [analysis] = await db.analysis.updateManyAndReturn({ where, data: { attempts: { increment: 1 } } });
    if (!analysis) return undefined;
    const progress = await runPart(analysis, sealedToken, slot.stop, this.deps);
    const data = progress && {
      state: JSON.stringify(progress.state),
      ...(progress.done && { done: true, input: null }),
      // Asking again may then give more.
      ...(progress.failed && { key: null }),
    };
    await db.analysis.updateMany({ where, data: { ...data, attempts: 0 } });
    if (progress?.done) await db.uploadPart.deleteMany({ where: { analysisId } });
    collectGarbage();
    return progress?.done ? undefined : AT_ONCE;
  }
}

/** Queues again the unfinished analyses that have no job. */
export async function sweepAnalyses(db: Database, jobs: Jobs): Promise<void> {
  const where = { done: false, createdAt: { lt: new Date(Date.now() - LOST_AFTER_MS) } };
  const analyses = await db.analysis.findMany({ where, select: { id: true } });
  if (analyses.length > 0)
    await jobs.add(
      'analysis',
      analyses.map(({ id }) => ({ data: { analysisId: id } })),
    );
}
