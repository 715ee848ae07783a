import type { Build, Database } from '@forkless/db';
import type { Jobs } from '@forkless/jobs';
import type { BuildPurpose } from '@forkless/model';
import type { Logger } from '@forkless/service';
import { type BuildState, toState } from '../build-state';
import { isMoreUrgent, jobOf, moveToEnd } from '../turns';
import { type BuildRequest, findByKey, recordBuild } from './record-build';

const USE_PRECISION_MS = 3_600_000;

interface Dependencies {
  readonly db: Database;
  readonly jobs: Jobs;
  readonly logger: Logger;
}

/** Records builds in Postgres, and then queues a job for each. */
export class BuildRequests {
  constructor(private readonly deps: Dependencies) {}

  /** The build that answers for a key. The key's unique index makes it one build, whichever processes ask. */
  async request(request: BuildRequest): Promise<BuildState> {
    const { db, jobs } = this.deps;
    for (;;) {
      const found = await findByKey(db, request.key);
      if (found) {
        await this.noteUse(found, request.purpose);
        return toState(found);
      }
      const created = await recordBuild(db, request);
      if (created) {
        this.inBackground(jobs.add('build', [jobOf(created)]));
        return toState(created);
      }
    }
  }

  /** Queues a finished build whose archive is gone. False if it never had one, or has just been queued by another. */
  async repeat({ id, organizationId, status }: BuildState): Promise<boolean> {
    const job = await moveToEnd(
      this.deps.db,
      { organizationId, purpose: 'download' },
      { id, status, archiveSize: { not: null } },
      { status: 'queued', stage: 'queued', attempts: 0, lastUsedAt: new Date() },
    );
    if (job) this.inBackground(this.deps.jobs.add('build', [job]));
    return job !== undefined;
  }

  private async noteUse(
    build: Pick<Build, 'id' | 'organizationId' | 'status' | 'purpose' | 'lastUsedAt'>,
    purpose: BuildPurpose,
  ): Promise<void> {
    const { db, jobs } = this.deps;
    const { id, organizationId } = build;
    const lastUsedAt = new Date();
    if (isMoreUrgent(purpose, build.purpose)) {
      const job = await moveToEnd(db, { organizationId, purpose }, { id }, { lastUsedAt });
      if (job && build.status === 'queued') this.inBackground(jobs.changePriority('build', job));
    } else if (lastUsedAt.getTime() - build.lastUsedAt.getTime() > USE_PRECISION_MS) {
      await db.build.updateMany({ where: { id }, data: { lastUsedAt } });
    }
  }

  /** No request waits for the queue, or fails with it: the workers' sweep finds a recorded build that has no job. */
  private inBackground(queueing: Promise<void>): void {
    queueing.catch(({ message }: Error) =>
      this.deps.logger.warn({ reason: message }, 'Could not queue a build'),
    );
  }
}
