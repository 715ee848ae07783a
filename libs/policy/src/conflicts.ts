import { findConflicts, globsOverlap, ignoresCheckedAttribute, resolveParams } from '@forkless/engine';
import type { Catalog, ConfiguredRule } from './model';

const MAX_CONFLICTS = 50;

interface Conflict<Rule> {
  readonly pair: readonly [Rule, Rule];
  readonly message: string;
}

function scopesOverlap({ modules: a }: ConfiguredRule, { modules: b }: ConfiguredRule): boolean {
  return a === null || b === null || a.some((glob) => b.some((other) => globsOverlap(glob, other)));
}

const isUsable = (rule: ConfiguredRule): boolean => resolveParams(rule.definition, rule.params).ok;

/** The pairs that contradict each other on some module, each in the order given. */
export function conflictingPairs<Rule extends ConfiguredRule>(
  rules: readonly Rule[],
  compares: (first: Rule, second: Rule) => boolean = scopesOverlap,
): Conflict<Rule>[] {
  const usable = rules.filter(isUsable);
  // The engine names rules by id, and one id can stand here twice with other scopes: ask again for each pair.
  const implicated = new Set(findConflicts(usable).flatMap((conflict) => conflict.rules));
  const suspects = usable.filter((rule) => implicated.has(rule.definition.id));
  const conflicts: Conflict<Rule>[] = [];
  for (const [index, first] of suspects.entries()) {
    for (const second of suspects.slice(index + 1)) {
      const [conflict] = compares(first, second) ? findConflicts([first, second]) : [];
      if (conflict) conflicts.push({ pair: [first, second], message: conflict.message });
      if (conflicts.length === MAX_CONFLICTS) return conflicts;
    }
  }
  return conflicts;
}

/** A sentence on the first of these controls whose attribute the rule makes Terraform ignore. */
export function blindedControl(
  catalog: Catalog,
  rule: ConfiguredRule,
  controlIds: readonly string[],
): string | undefined {
  if (!isUsable(rule)) return undefined;
  for (const id of controlIds) {
    const control = catalog.controls.get(id);
    const sentence = control && ignoresCheckedAttribute(rule, control);
    if (sentence) return sentence;
  }
  return undefined;
}
