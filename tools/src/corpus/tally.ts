/** What cannot be checked is the same in each mode, and is said once. */
const noted = new Set<string>();

/** Counts and faults of one run. A fault fails the run; a note says what could not be checked. */
export class Tally {
  readonly counts = new Map<string, number>();
  faults = 0;

  count(what: string, amount = 1): void {
    this.counts.set(what, (this.counts.get(what) ?? 0) + amount);
  }

  highest(what: string, amount: number): void {
    this.counts.set(what, Math.max(this.counts.get(what) ?? 0, amount));
  }

  note(text: string): void {
    if (!noted.has(text)) console.log(`note: ${text}`);
    noted.add(text);
  }

  fault(text: string): void {
    this.faults += 1;
    console.log(`FAULT: ${text}`);
  }
}
