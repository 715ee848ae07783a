import { type ControlTotal, noCounts, type Totals } from '@forkless/evidence';
import type { WorkspaceHistory } from './workspace-history';

/** What the histories of all workspaces add up to. */
export class Tally implements Totals {
  /** Those of which something is known by the period's end. */
  workspaces = 0;
  incomplete = 0;
  readonly controls = new Map<string, ControlTotal & { failedEarlier: number }>();
  withoutUpload = 0;
  withGaps = 0;
  runs = 0;

  add({ end, runs, gaps, verdicts }: WorkspaceHistory): void {
    this.runs += runs;
    if (runs === 0) this.withoutUpload++;
    if (gaps.length > 0) this.withGaps++;
    if (!end) return;
    this.workspaces++;
    if (end.run.incomplete.length > 0) this.incomplete++;
    for (const id of end.standing.controls) this.totalOf(id).judged++;
    for (const byControl of verdicts.values()) {
      for (const [id, { status, spans }] of byControl) {
        if (status) this.totalOf(id)[status]++;
        if (spans.fail && status !== 'fail') this.totalOf(id).failedEarlier++;
      }
    }
  }

  private totalOf(id: string) {
    const total = this.controls.get(id) ?? { ...noCounts(), failing: 0, judged: 0, failedEarlier: 0 };
    this.controls.set(id, total);
    return total;
  }
}
