import { type VerdictCounts, verdictStatuses } from '@forkless/contracts';
import { type Verdicts, verdictsOn } from './verdicts';

/** As the entries of a Map. */
export type CountsByControl = [control: string, counts: VerdictCounts][];

export const noCounts = (): VerdictCounts => ({ pass: 0, fail: 0, unknown: 0, waived: 0 });

export function sumOf(all: Iterable<VerdictCounts | undefined>): VerdictCounts {
  const sum = noCounts();
  for (const counts of all) for (const status of verdictStatuses) sum[status] += counts?.[status] ?? 0;
  return sum;
}

export function countsByControl({ resources }: Verdicts): CountsByControl {
  const byControl = new Map<string, VerdictCounts>();
  for (const resource of resources) {
    for (const [id, status] of verdictsOn(resource)) {
      const counts = byControl.get(id) ?? noCounts();
      counts[status]++;
      byControl.set(id, counts);
    }
  }
  return [...byControl];
}
