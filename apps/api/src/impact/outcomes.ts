import type { ImpactOutcomes, WorkspaceImpact } from '@forkless/contracts';
import type { Finding } from '@forkless/evidence';
import type { Terms } from './baseline-terms';

type Outcome = keyof ImpactOutcomes;
export type Comparison = Pick<WorkspaceImpact, 'draft' | 'today' | 'newly'>;

const none = (): ImpactOutcomes => ({
  blocks_plan: 0,
  blocks_check: 0,
  warns: 0,
  fixed: 0,
  waived: 0,
  unknown: 0,
});

export const blocking = ({ blocks_plan, blocks_check }: ImpactOutcomes): number => blocks_plan + blocks_check;

export function sumOfComparisons(all: readonly Comparison[]): Comparison {
  const sum = { draft: none(), today: none(), newly: none() };
  for (const comparison of all) {
    for (const side of ['draft', 'today', 'newly'] as const)
      for (const [name, count] of Object.entries(comparison[side])) sum[side][name as Outcome] += count;
  }
  return sum;
}

function outcomeOf(
  { status, served }: Finding,
  terms: Terms,
  today: Terms | undefined,
  ranUnderToday: boolean,
): Outcome {
  // Only the upload can tell whether a resource meets a waiver's `where`.
  const waivers = terms.waivers.filter(({ where }) => !where || status === 'waived');
  // A download gets any other waiver by `disable`, which a source is known to have only if it needs it today.
  const reachesServed = today?.blocks || waivers.some(({ automatic }) => automatic);
  if (waivers.length > 0 && (!served || reachesServed)) return 'waived';
  if (status === 'unknown' || (terms.elsewhere && !today?.elsewhere)) return 'unknown';

  const survivedFix = status === 'fail' && today?.fixes === 'all' && ranUnderToday;
  if (terms.fixes === 'all' && !survivedFix) return 'fixed';
  if (!terms.blocks) return 'warns';
  // Each resource counts as live, since its plan may have been applied. A served check then only warns of it.
  if (served && terms.fixes !== 'new') return 'blocks_plan';
  return waivers.length > 0 ? 'waived' : 'blocks_check';
}

/** `ranUnderToday`: the finding was made after the last Enforce. */
export function compare(
  finding: Finding,
  terms: Record<'draft' | 'today', Terms | undefined>,
  ranUnderToday: boolean,
): Comparison {
  const [draft, today] = [terms.draft, terms.today].map(
    (side) => side && outcomeOf(finding, side, terms.today, ranUnderToday),
  );
  const counted = (outcome?: Outcome) => ({ ...none(), ...(outcome && { [outcome]: finding.count }) });
  // What stops the plan stops its check too.
  const isNew = draft !== today && !(draft === 'blocks_check' && today === 'blocks_plan');
  return { draft: counted(draft), today: counted(today), newly: counted(isNew ? draft : undefined) };
}
