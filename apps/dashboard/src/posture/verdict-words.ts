import { type VerdictCounts, verdictStatuses } from '@forkless/contracts';
import { formatNumber } from '../ui/format';

export const NOTHING_JUDGED = 'Nothing judged';

export const totalOf = (counts: VerdictCounts) =>
  verdictStatuses.reduce((sum, status) => sum + counts[status], 0);

/** Those that occur, the worst first. */
export const statusesIn = (counts: VerdictCounts) => verdictStatuses.filter((status) => counts[status] > 0);

export const countsInWords = (counts: VerdictCounts) =>
  statusesIn(counts)
    .map((status) => `${formatNumber(counts[status])} ${status}`)
    .join(', ') || NOTHING_JUDGED.toLowerCase();
