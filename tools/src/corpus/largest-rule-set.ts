import { builtInRules } from '@forkless/catalog';
import { findConflicts, type RuleUse } from '@forkless/engine';

/** Wider than the rules' examples, so that these rules reach into every module. */
const wideParams: Readonly<Record<string, RuleUse['params']>> = {
  provider_relax_version: { providers: ['*'] },
  resource_set_timeouts: { types: ['*'], create: '2h', update: '2h', delete: '2h' },
};

function largestWithout(conflicts: readonly (readonly string[])[], rules: RuleUse[]): RuleUse[] {
  const [pair] = conflicts;
  if (!pair) return rules;
  // One of the two must go: try both ways.
  return pair
    .map((id) =>
      largestWithout(
        conflicts.filter((other) => !other.includes(id)),
        rules.filter(({ definition }) => definition.id !== id),
      ),
    )
    .reduce((best, candidate) => (candidate.length > best.length ? candidate : best));
}

/** As many built-in rules as can be applied together, with parameters. */
export function largestRuleSet(): RuleUse[] {
  const rules = [...builtInRules().values()].map((definition) => ({
    definition,
    params: wideParams[definition.id] ?? definition.example?.params,
  }));
  return largestWithout(
    findConflicts(rules).map((conflict) => conflict.rules),
    rules,
  );
}
