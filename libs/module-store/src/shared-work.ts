import { LRUCache } from 'lru-cache';

/** Callers with one key share one run of the work. Its result is kept for `keepMs`; a failure never is. */
export class SharedWork<T> {
  private readonly runs = new LRUCache<string, Promise<T>>({ max: 10_000 });

  constructor(private readonly keepMs = 0) {}

  run(key: string, work: () => Promise<T>): Promise<T> {
    const running = this.runs.get(key);
    if (running) return running;
    const run = work();
    const forget = (): void => {
      if (this.runs.peek(key) === run) this.runs.delete(key);
    };
    this.runs.set(key, run);
    run.then(() => (this.keepMs > 0 ? setTimeout(forget, this.keepMs).unref() : forget()), forget);
    return run;
  }

  forget(key: string): void {
    this.runs.delete(key);
  }
}
