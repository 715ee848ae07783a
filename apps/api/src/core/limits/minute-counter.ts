const MINUTE_MS = 60_000;

/** Counts by key within this process, and starts afresh each minute. It is on every request's path, so it allocates little. */
export class MinuteCounter {
  private readonly counts = new Map<string, number>();
  private endsAt = 0;

  constructor(private readonly limit: number) {}

  /** Counts one, and gives the seconds to wait: 0 within the limit. */
  count(key: string, now = Date.now()): number {
    if (now >= this.endsAt) {
      this.counts.clear();
      this.endsAt = now + MINUTE_MS;
    }
    const count = (this.counts.get(key) ?? 0) + 1;
    this.counts.set(key, count);
    return count > this.limit ? Math.ceil((this.endsAt - now) / 1000) : 0;
  }
}
