import type { Database } from '@forkless/db';
import { Refusal } from '@forkless/model';
import { type BuildState, isFinished, sqlOf, stateColumns, type StateRow, toState } from '../build-state';
import type { FinishSignals } from './finish-signals';

const POLL_MS = 1000;
const READ_STATE = { name: 'read-build', text: `SELECT ${sqlOf(stateColumns)} FROM "Build" WHERE id = $1` };

type Waiter = (state: BuildState | undefined) => void;

const unknownBuild = (): Refusal =>
  new Refusal('unknown_version', 'This build is no longer kept. Ask for the module again.');

/** Waits for builds, with one query loop for each build however many requests wait for it. */
export class BuildWatcher {
  private readonly waiters = new Map<string, Set<Waiter>>();

  constructor(
    private readonly db: Database,
    private readonly signals: FinishSignals,
  ) {}

  /** The build once it has finished, or as it is after `timeoutMs`. */
  async wait(id: string, timeoutMs: number): Promise<BuildState> {
    const finished = await new Promise<BuildState | undefined>((resolve) => {
      const isFirst = !this.waiters.has(id);
      const waiters = this.waiters.get(id) ?? new Set();
      const waiter: Waiter = (state) => {
        clearTimeout(timer);
        waiters.delete(waiter);
        resolve(state);
      };
      const timer = setTimeout(() => waiter(undefined), timeoutMs);
      this.waiters.set(id, waiters.add(waiter));
      if (isFirst) void this.watch(id, waiters);
    });
    const state = finished ?? (await this.load(id));
    if (!state) throw unknownBuild();
    return state;
  }

  /** Lets every waiting request go on with the build as it is. */
  release(): void {
    for (const waiters of this.waiters.values()) for (const waiter of waiters) waiter(undefined);
  }

  private async load(id: string): Promise<BuildState | null> {
    const [row] = (await this.db.pool.query<StateRow>(READ_STATE, [id])).rows;
    return row ? toState(row) : null;
  }

  private async watch(id: string, waiters: Set<Waiter>): Promise<void> {
    while (waiters.size > 0) {
      // Listen before reading, or the signal could fall between the two.
      const signal = this.signals.next(id, POLL_MS);
      // While Postgres restarts, the build may well go on.
      const state = await this.load(id).catch(() => undefined);
      if (state === null || (state && isFinished(state)))
        for (const waiter of waiters) waiter(state ?? undefined);
      else await signal;
    }
    this.waiters.delete(id);
  }
}
