import { findConflicts, ignoresCheckedAttribute, resolveParams, type RuleDefinition } from '@forkless/engine';
import type { Catalog, ConfiguredRule } from './model';
import { scopesOverlap } from './rule-scope';

const MAX_CONFLICTS = 50;
/** More than this is a fork. Comparing two rules tries each edit of one with each of the other. */
const MANY_EDITS = 50;

interface Conflict<Rule> {
  readonly pair: readonly [Rule, Rule];
  readonly message: string;
}

type Compares<Rule> = (first: Rule, second: Rule) => boolean;

const isLarge = ({ definition }: ConfiguredRule): boolean => definition.edits.length > MANY_EDITS;

const isUsable = (rule: ConfiguredRule): boolean => resolveParams(rule.definition, rule.params).ok;

/** Leaves out small rules that contradict nothing. A large one meets only those that it is to be compared with. */
function suspectsAmong<Rule extends ConfiguredRule>(
  rules: readonly Rule[],
  compares: Compares<Rule>,
): Rule[] {
  const small = rules.filter((rule) => !isLarge(rule));
  const withLarge = rules.filter(isLarge).flatMap((large) => {
    const others = small.filter((rule) => compares(rule, large) || compares(large, rule));
    return others.length > 0 ? [[large, ...others]] : [];
  });
  const found = [small, ...withLarge].flatMap((group) => findConflicts(group));
  const implicated = new Set(found.flatMap((conflict) => conflict.rules));
  return rules.filter((rule) => isLarge(rule) || implicated.has(rule.definition.id));
}

/** The pairs that contradict each other on some module, each in the order given. */
export function conflictingPairs<Rule extends ConfiguredRule>(
  rules: readonly Rule[],
  compares: Compares<Rule> = scopesOverlap,
): Conflict<Rule>[] {
  // The engine names rules by id, and one id can stand here twice with other scopes: ask again for each pair.
  const suspects = suspectsAmong(rules.filter(isUsable), compares);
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

const ignoringParts = new WeakMap<RuleDefinition, RuleDefinition>();

/** Only the edits that could write `ignore_changes`, since the engine compiles them anew for each control. */
function ignoringPart(definition: RuleDefinition): RuleDefinition {
  const part = ignoringParts.get(definition) ?? {
    ...definition,
    edits: definition.edits.filter((edit) => /ignore_changes|\{\{/.test(JSON.stringify(edit))),
  };
  ignoringParts.set(definition, part);
  return part;
}

/** A sentence on the first of these controls whose attribute the rule makes Terraform ignore. */
export function blindedControl(
  catalog: Catalog,
  rule: ConfiguredRule,
  controlIds: readonly string[],
): string | undefined {
  if (!isUsable(rule)) return undefined;
  const use = { ...rule, definition: ignoringPart(rule.definition) };
  for (const id of controlIds) {
    const control = catalog.controls.get(id);
    const sentence = control && ignoresCheckedAttribute(use, control);
    if (sentence) return sentence;
  }
  return undefined;
}
