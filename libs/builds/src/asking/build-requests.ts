import { type Build, type Database, Prisma } from '@forkless/db';
import type { Jobs } from '@forkless/jobs';
import { type BuildPurpose, type BuildSpec, moduleId, Refusal } from '@forkless/model';
import type { Logger } from '@forkless/service';
import { type BuildState, stateColumns, toState } from '../build-state';
import { ownGenerator } from '../generator';
import { isMoreUrgent, jobOf, joinLine, moveToEnd } from '../turns';

const MAX_WAITING = { organization: 1000, public: 100 };
const USE_PRECISION_MS = 3_600_000;

interface Dependencies {
  readonly db: Database;
  readonly jobs: Jobs;
  readonly logger: Logger;
}

export interface BuildRequest {
  readonly key: string;
  readonly spec: BuildSpec;
  readonly purpose: BuildPurpose;
}

/** Another process has just recorded the same build. */
function unlessKeyIsTaken(error: unknown): undefined {
  if (error instanceof Prisma.PrismaClientKnownRequestError && error.code === 'P2002') return undefined;
  throw error;
}

/** Records builds in Postgres, and then queues a job for each. */
export class BuildRequests {
  constructor(private readonly deps: Dependencies) {}

  /** The build that answers for a key. The key's unique index makes it one build, whichever processes ask. */
  async request(request: BuildRequest): Promise<BuildState> {
    for (;;) {
      const found = await this.deps.db.build.findUnique({
        where: { key: request.key },
        select: { ...stateColumns, purpose: true, lastUsedAt: true },
      });
      if (found) {
        await this.noteUse(found, request.purpose);
        return toState(found);
      }
      const created = await this.insert(request);
      if (created) return created;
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

  private async insert({ key, spec, purpose }: BuildRequest): Promise<BuildState | undefined> {
    const { policy, version, host } = spec;
    const organizationId = spec.organization?.id ?? null;
    const limit = organizationId ? MAX_WAITING.organization : MAX_WAITING.public;
    const row = await joinLine(this.deps.db, { organizationId, purpose }, (tx, { turn, waiting }) => {
      if (waiting >= limit) {
        throw new Refusal(
          'busy',
          `The limit of ${limit} waiting builds is reached. Try again when some have finished.`,
        );
      }
      return tx.build.create({
        data: {
          key,
          generator: ownGenerator(),
          organizationId,
          module: moduleId(spec.module),
          version,
          host,
          purpose,
          turn,
          snapshotId: policy.snapshotId,
          ruleIds: [...new Set(policy.rules.map(({ definition }) => definition.id))],
          frameworks: policy.frameworks.map(({ label }) => label),
          spec: JSON.stringify(spec),
        },
        select: { ...stateColumns, turn: true, purpose: true },
      });
    }).catch(unlessKeyIsTaken);
    if (row) this.inBackground(this.deps.jobs.add('build', [jobOf(row)]));
    return row && toState(row);
  }

  /** No request waits for the queue, or fails with it: the workers' sweep finds a recorded build that has no job. */
  private inBackground(queueing: Promise<void>): void {
    queueing.catch(({ message }: Error) =>
      this.deps.logger.warn({ reason: message }, 'Could not queue a build'),
    );
  }
}
