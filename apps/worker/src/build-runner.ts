import { setTimeout } from 'node:timers/promises';
import type { Claim } from './build-ledger';
import { type Supervision, superviseBuild } from './supervise-build';

const LANES_REMEMBERED = 1000;
const GRACE_MS = 15_000;

/** Runs waiting builds a few at a time, giving each tenant its turn. */
export class BuildRunner {
  private readonly running = new Map<Claim, AbortController>();
  private readonly drains = new Set<Promise<void>>();
  /** Least recently served first. */
  private served: string[] = [];
  private lastClaim: Promise<unknown> = Promise.resolve();
  private isStopping = false;

  constructor(private readonly tools: Supervision) {}

  get claims(): Claim[] {
    return [...this.running.keys()];
  }

  /** Takes one slot, if one is free, and runs builds in it until none waits. */
  drain(): Promise<void> {
    const drain = this.runAll()
      // Its lease runs out, and the build is queued again.
      .catch((error: unknown) => this.tools.logger.warn({ err: error }, 'Could not claim or record a build'))
      .finally(() => this.drains.delete(drain));
    this.drains.add(drain);
    return drain;
  }

  /** Lets running builds finish, and hands the slow ones to another worker. */
  async stop(): Promise<void> {
    this.isStopping = true;
    await Promise.race([Promise.all(this.drains), setTimeout(GRACE_MS, undefined, { ref: false })]);
    for (const stop of this.running.values()) stop.abort();
    await Promise.all(this.drains);
  }

  private async runAll(): Promise<void> {
    for (let next = await this.claimInTurn(); next; next = await this.claimInTurn()) {
      const { claim, stop } = next;
      await superviseBuild(claim, stop, this.tools).finally(() => this.running.delete(claim));
    }
  }

  /** One claim at a time, so that each sees the slots that the last one took. */
  private claimInTurn() {
    const claimed = this.lastClaim.then(() => this.claim());
    this.lastClaim = claimed.catch(() => undefined);
    return claimed;
  }

  private async claim() {
    const slots = this.tools.settings.workerConcurrency;
    if (this.isStopping || this.running.size >= slots) return undefined;
    // The last free slot is for a tenant that has none, so a slow upstream cannot hold up everyone else.
    const busyLanes = this.claims.map(({ lane }) => lane);
    const claim = await this.tools.ledger.claim(
      this.served,
      this.running.size === slots - 1 ? busyLanes : [],
    );
    if (!claim) return undefined;
    this.served = [...this.served.filter((lane) => lane !== claim.lane), claim.lane].slice(-LANES_REMEMBERED);
    const stop = new AbortController();
    this.running.set(claim, stop);
    return { claim, stop };
  }
}
