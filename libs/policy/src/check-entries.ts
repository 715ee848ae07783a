import { resolveParams } from '@forkless/engine';
import type { PolicyProblem, RuleEntry, RulesetContent } from '@forkless/model';
import { conflictingPairs } from './conflicts';
import { checkOverrides } from './controls/check-settings';
import { configureRule, findTarget, unknownRule, unknownTarget } from './library';
import type { Library, OrganizationPolicy } from './model';

export const unknownId = (field: string, id: string, message: string): PolicyProblem => ({
  kind: 'unknown',
  field,
  message,
  ids: [id],
});

/** The problems of a Baseline's or a ruleset's `rules`. */
export function checkEntries(library: Library, entries: readonly RuleEntry[]): PolicyProblem[] {
  const problems: PolicyProblem[] = [];
  const rules = entries.flatMap((entry, index) => {
    const field = `rules.${index}`;
    const rule = configureRule(library, entry);
    if (!rule) {
      problems.push(unknownId(`${field}.rule`, entry.rule, unknownRule(library, entry.rule)));
      return [];
    }
    const params = resolveParams(rule.definition, rule.params);
    if (!params.ok) {
      problems.push({
        kind: params.problem === 'missing' ? 'missing_parameter' : 'invalid_parameter',
        field: `${field}.params.${params.param}`,
        message: params.message,
        ids: [rule.definition.id],
      });
    }
    return [{ ...rule, field }];
  });
  for (const { pair, message } of conflictingPairs(rules)) {
    const ids = pair.map((rule) => rule.definition.id);
    problems.push({ kind: 'conflict', field: pair[1].field, message, ids });
  }
  return problems;
}

export function checkRuleset(organization: OrganizationPolicy, content: RulesetContent): PolicyProblem[] {
  const { library } = organization;
  return [
    ...checkEntries(library, content.rules),
    ...checkOverrides(library, content),
    ...content.disable.flatMap((id, index) =>
      findTarget(organization, id) ? [] : [unknownId(`disable.${index}`, id, unknownTarget(library, id))],
    ),
  ];
}
