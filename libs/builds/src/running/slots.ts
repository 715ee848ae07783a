import { EventEmitter, once } from 'node:events';

export interface Slot {
  /** Aborted to stop the build that runs in it. */
  readonly stop: AbortController;
  release(): void;
}

/**
 * The builds that one worker runs at once. The last free slot is for a tenant that has none, so that one tenant's
 * slow upstream cannot hold up everyone else. BullMQ limits a worker's jobs in all, but not by tenant.
 */
export class Slots {
  private readonly taken = new Map<Slot, { readonly buildId: string; readonly tenant: string | null }>();
  private readonly events = new EventEmitter().setMaxListeners(0);

  constructor(private readonly size: number) {}

  /** Undefined when the tenant may not have a slot now, or the build already has one. */
  take(buildId: string, tenant: string | null): Slot | undefined {
    const holders = [...this.taken.values()];
    const keptFree = holders.some((holder) => holder.tenant === tenant) ? 1 : 0;
    if (holders.length + keptFree >= this.size || holders.some((holder) => holder.buildId === buildId))
      return undefined;
    const slot: Slot = {
      stop: new AbortController(),
      release: () => {
        this.taken.delete(slot);
        this.events.emit('released');
      },
    };
    this.taken.set(slot, { buildId, tenant });
    return slot;
  }

  /** Settles when a slot is released, or when the signal aborts. */
  async nextRelease(signal?: AbortSignal): Promise<void> {
    await once(this.events, 'released', { signal }).catch(() => undefined);
  }

  /** Settles when no build runs. Those that still run after `graceMs` are stopped. */
  async drain(graceMs: number): Promise<void> {
    const timer = setTimeout(() => {
      for (const { stop } of this.taken.keys()) stop.abort();
    }, graceMs);
    while (this.taken.size > 0) await this.nextRelease();
    clearTimeout(timer);
  }
}
