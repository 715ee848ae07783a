/** Counts and faults of one run. A fault fails the run; a note says what could not be checked. */
export class Tally {
  readonly counts = new Map<string, number>();
  faults = 0;

  count(what: string, amount = 1): void {
    this.counts.set(what, (this.counts.get(what) ?? 0) + amount);
  }

  note(text: string): void {
    console.log(`note: ${text}`);
  }

  fault(text: string): void {
    this.faults += 1;
    console.log(`FAULT: ${text}`);
  }
}
