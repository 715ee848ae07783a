import type { PushReport } from '@forkless/contracts';
import { type RulesetContent, someOf } from '@forkless/model';
import { rulesetHash } from '@forkless/policy';
import { checkDraft } from '../baselines/check-draft';
import { OWN_RULE } from '../own-rules/own-kinds';
import type { PolicyView } from '../policy/read-policy';
import type { ParsedPush } from './parse-push';
import type { Plan, Standing, Step } from './plan-push';
import { assertWithinLimits, pushProblems } from './push-problems';

/** Sources read rulesets and own rules as they are saved. All else reaches a download through a snapshot. */
function effectAtOnce(step: Step, before: PolicyView, after: PolicyView): string | null {
  const { id, change } = step;
  if (change === 'added' || change === 'reworded') return null;
  if (step.kind === 'ruleset') {
    if (change === 'removed') return 'Every source that names it is refused.';
    const held = before.rulesets.get(id);
    const doesSame = held && rulesetHash(held) === rulesetHash(step.content);
    return doesSame ? null : 'Every source that names it gets the change.';
  }
  if (step.kind !== 'rule') return null;
  if (change === 'removed') return 'A source that names it in add_rules or disable can be refused.';
  const names = [...after.rulesets].flatMap(([name, { rules }]) =>
    OWN_RULE.isUsedBy({ rules }, id) ? name : [],
  );
  const rulesets =
    names.length > 0 ? `, or names the ruleset${names.length > 1 ? 's' : ''} ${someOf(names)},` : '';
  return `A source that adds it with add_rules${rulesets} gets the new definition.`;
}

const hasFixes = ({ fix, control_overrides: overrides = [] }: RulesetContent): boolean =>
  fix === true || overrides.some((override) => override.fix);

const fixSettings = ({ fix, control_overrides: overrides, disable }: RulesetContent): string =>
  JSON.stringify([fix, overrides, disable]);

function fixWarning(step: Step, before: PolicyView): string[] {
  const held = before.rulesets.get(step.id);
  if (step.kind !== 'ruleset' || !held || !hasFixes(held)) return [];
  if (step.change !== 'removed' && fixSettings(held) === fixSettings(step.content)) return [];
  return [
    `This may end fixes of the ruleset '${step.id}', without an Enforce. The next apply then deletes or replaces what they made.`,
  ];
}

/** Throws if the organization would be past a limit. */
export function reportOn(standing: Standing, push: ParsedPush, plan: Plan): PushReport {
  assertWithinLimits(standing, plan);
  const { view } = standing;
  const { problems, warnings, ...enforce } = checkDraft(plan.after, plan.draft);
  return {
    changes: plan.steps.map((step) => ({
      kind: step.kind,
      id: step.id,
      change: step.change,
      at_once: effectAtOnce(step, view, plan.after),
    })),
    problems: pushProblems(standing, push, plan, problems),
    warnings: [...plan.steps.flatMap((step) => fixWarning(step, view)), ...warnings],
    enforce,
  };
}
