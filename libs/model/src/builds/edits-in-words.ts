import type { EditCount } from './manifest';

interface RuleResult {
  readonly outcome: string;
  readonly changes: readonly unknown[];
  readonly edits?: readonly EditCount[] | undefined;
}

const counted = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/**
 * Such as "3 changes; 1 of 4 edits matched nothing", for an own rule. Undefined where counts would mislead: a rule that
 * failed may not have come to all its edits.
 */
export function editsInWords({ outcome, changes, edits = [] }: RuleResult): string | undefined {
  if (edits.length === 0 || (outcome !== 'enforced' && outcome !== 'already_satisfied')) return undefined;
  const missed = edits.filter(({ matches }) => matches === 0).length;
  const made = counted(changes.length, 'change');
  if (missed > 0) return `${made}; ${missed} of ${counted(edits.length, 'edit')} matched nothing`;
  return edits.length > 1 ? `${made}; all ${edits.length} edits matched` : made;
}
