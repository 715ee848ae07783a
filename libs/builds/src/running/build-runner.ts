import type { Build, Database } from '@forkless/db';
import type { Postponement } from '@forkless/jobs';
import { Refusal } from '@forkless/model';
import { sqlOf } from '../build-state';
import { ownGenerator } from '../generator';
import { moveToEnd, mustYield } from '../turns';
import { Attempt } from './attempts';
import { leaveForItsGenerator } from './other-generators';
import { type Slot, Slots } from './slots';
import { type Supervision, superviseBuild } from './supervise-build';

const MAX_ATTEMPTS = 3;
const SLOT_WAIT_MS = 250;
const GRACE_MS = 15_000;
const AT_ONCE: Postponement = { delayMs: 0 };

export const waitingColumns = {
  id: true,
  organizationId: true,
  purpose: true,
  turn: true,
  status: true,
  attempts: true,
  generator: true,
  lastUsedAt: true,
} as const;

type WaitingBuild = Pick<Build, keyof typeof waitingColumns>;

const READ_WAITING = {
  name: 'read-waiting-build',
  text: `SELECT ${sqlOf(waitingColumns)} FROM "Build" WHERE id = $1 AND status IN ('queued', 'running')`,
};

/** Runs the builds that the queue delivers to this worker. */
export class BuildRunner {
  private readonly slots: Slots;
  private isStopping = false;

  constructor(private readonly deps: Supervision & { readonly db: Database }) {
    this.slots = new Slots(deps.settings.workerConcurrency);
  }

  /** A build that is recorded as running is run too: BullMQ delivers its job again only when its worker has lost it. */
  async runJob(buildId: string): Promise<Postponement | undefined> {
    const { db } = this.deps;
    const [build] = (await db.pool.query<WaitingBuild>(READ_WAITING, [buildId])).rows;
    if (!build) return undefined;
    if (build.generator !== ownGenerator()) return leaveForItsGenerator(db, build);

    const slot = (await mustYield(db, build)) ? undefined : await this.waitForSlot(build);
    if (slot) return this.run(build, slot);
    if (this.isStopping) return AT_ONCE;
    // With its priority unchanged, the job would come straight back, ahead of the builds that may run now.
    return {
      ...AT_ONCE,
      priority: (await moveToEnd(db, build, { id: build.id, purpose: build.purpose }))?.priority,
    };
  }

  /** For when the queue is away: starts the build if it is ours to start, and there is a slot for it. */
  runWithoutJob(build: WaitingBuild): void {
    const slot = build.status === 'queued' && build.generator === ownGenerator() && this.takeSlot(build);
    if (!slot) return;
    this.run(build, slot).catch((err: unknown) => this.deps.logger.warn({ err }, 'Could not record a build'));
  }

  /** Lets running builds finish, and hands the slow ones to another worker. */
  stop(): Promise<void> {
    this.isStopping = true;
    return this.slots.drain(GRACE_MS);
  }

  private async waitForSlot(build: WaitingBuild): Promise<Slot | undefined> {
    const slot = this.takeSlot(build);
    if (slot || this.isStopping) return slot;
    await this.slots.nextRelease(AbortSignal.timeout(SLOT_WAIT_MS));
    return this.takeSlot(build);
  }

  private takeSlot({ id, organizationId }: WaitingBuild): Slot | undefined {
    return this.isStopping ? undefined : this.slots.take(id, organizationId);
  }

  private async run(build: WaitingBuild, slot: Slot): Promise<Postponement | undefined> {
    try {
      const { db, modules } = this.deps;
      // The build must see each change to its tenant's upstreams that came before it. The two queries run side by side.
      modules.refresh(build.organizationId);
      modules.revision(build.organizationId).catch(() => undefined);
      const attempt = await Attempt.begin(db, build);
      if (!attempt) return undefined;
      // Counted in the record and not in the job, whose count a flushed Redis would forget.
      if (attempt.number > MAX_ATTEMPTS) {
        const message = `The worker stopped during this build ${MAX_ATTEMPTS} times. Try again, and tell the operator if this lasts.`;
        await attempt.finish({ refusal: new Refusal('internal', message) });
        return undefined;
      }
      if ((await superviseBuild(attempt, slot.stop, this.deps)) === 'finished') return undefined;
      await attempt.giveBack();
      return AT_ONCE;
    } finally {
      slot.release();
    }
  }
}
