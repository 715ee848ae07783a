import type { PreviewOutcome } from '@forkless/contracts';
import type { FileDiff } from '../code/unified-diff';

type Outcome = Pick<PreviewOutcome, 'outcome' | 'changes'>;

const RANKS: Record<Outcome['outcome'], number> = {
  failed: 0,
  conflict: 0,
  not_configured: 0,
  waived: 1,
  disabled: 1,
  enforced: 2,
  already_satisfied: 3,
  not_applicable: 4,
};

/** What needs attention comes first, and what did nothing last. */
export const byUrgency = <Value extends Outcome>(outcomes: Record<string, Value>) =>
  Object.entries(outcomes).toSorted(([, a], [, b]) => RANKS[a.outcome] - RANKS[b.outcome]);

/** The module's own patched files, then its vendored ones, then those in which only a call's source moved. */
export function byInterest(files: readonly FileDiff[], outcomes: readonly Outcome[]): FileDiff[] {
  const patched = new Set(outcomes.flatMap(({ changes }) => changes.map(({ file }) => file)));
  const rank = ({ path }: FileDiff) => (patched.has(path) ? Number(path.startsWith('forkless_modules/')) : 2);
  return files.toSorted((a, b) => rank(a) - rank(b));
}
