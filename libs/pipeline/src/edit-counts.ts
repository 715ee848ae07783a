import type { EditResult } from '@forkless/engine';
import type { EditCount, PackageNotes, PolicyRule } from '@forkless/model';

const EDITS_NAMED = 10;

/** One rule's edits, over several packages. */
export function summedEdits(parts: readonly EditResult[]): EditResult[] {
  const sums = new Map<number, EditResult>();
  for (const part of parts) {
    const { matches = 0, changes = 0, mayMiss = false, failed = false } = sums.get(part.edit) ?? {};
    sums.set(part.edit, {
      edit: part.edit,
      matches: matches + part.matches,
      changes: changes + part.changes,
      mayMiss: mayMiss || part.mayMiss,
      failed: failed || part.failed,
    });
  }
  return [...sums.values()].sort((a, b) => a.edit - b.edit);
}

export const editCounts = (edits: readonly EditResult[]): EditCount[] =>
  edits.map(({ edit, matches, changes }) => ({ edit, matches, changes }));

/** A built-in rule has an edit for each resource type that it knows, and so rarely applies whole. */
export function partialWarnings(
  rules: readonly { rule: PolicyRule; outcome: string; edits: readonly EditResult[] }[],
): PackageNotes['warnings'] {
  return rules.flatMap(({ rule: { definition, definedBy }, outcome, edits }) => {
    // A required edit misses only what it would remove, which is no surprise where all is done already.
    const isExpected = outcome === 'already_satisfied' && definition.required;
    const missed = edits.filter(({ matches, mayMiss }) => matches === 0 && !mayMiss).map(({ edit }) => edit);
    const applied = outcome === 'enforced' || outcome === 'already_satisfied';
    if (definedBy === 'built-in' || !applied || isExpected || missed.length === 0) return [];
    const named = missed.slice(0, EDITS_NAMED).join(', ') + (missed.length > EDITS_NAMED ? ' and more' : '');
    return {
      code: 'rule_partly_applied',
      message: `Rule "${definition.id}" applied only in part: of its ${edits.length} edits, number ${named} matched nothing. Check whether the module has renamed that code. If an edit may miss, give it "required: false".`,
    };
  });
}
