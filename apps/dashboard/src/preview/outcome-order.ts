import type { PreviewControl } from '@forkless/contracts';
import type { FileDiff } from '../code/unified-diff';

type Outcome = Pick<PreviewControl, 'outcome' | 'changes'> & Partial<Pick<PreviewControl, 'verdict'>>;

const RANKS: Record<Outcome['outcome'] | NonNullable<Outcome['verdict']>, number> = {
  failed: 0,
  conflict: 0,
  not_configured: 0,
  waived: 1,
  disabled: 1,
  declared: 1,
  dead_end: 2,
  needs_input: 3,
  decided_at_plan: 4,
  enforced: 5,
  fixed: 5,
  already_satisfied: 6,
  satisfied: 6,
  not_applicable: 7,
};

/** What needs attention comes first, and what did nothing last. */
export const byUrgency = <Value extends Outcome>(outcomes: Record<string, Value>) =>
  Object.entries(outcomes).toSorted(
    ([, a], [, b]) => RANKS[a.verdict ?? a.outcome] - RANKS[b.verdict ?? b.outcome],
  );

/** The module's own patched files, then its vendored ones, then those in which only a call's source moved. */
export function byInterest(files: readonly FileDiff[], outcomes: readonly Outcome[]): FileDiff[] {
  const patched = new Set(outcomes.flatMap(({ changes }) => changes.map(({ file }) => file)));
  const rank = ({ path }: FileDiff) => (patched.has(path) ? Number(path.startsWith('forkless_modules/')) : 2);
  return files.toSorted((a, b) => rank(a) - rank(b));
}
