import type { ControlSettingsConfig } from '@forkless/model';
import type { OrganizationPolicy } from '../model';
import { frozenRemedy } from './baseline-steps';
import { undoOf } from './remedy-undo';
import { liveMembers, selects } from './steps';

/** What an approver must know, if the Baseline or a ruleset fixes this control for any caller. */
export function waivedFixWarning(
  { library, baseline, rulesets }: OrganizationPolicy,
  id: string,
): string | null {
  const control = library.controls.get(id);
  const remedy = frozenRemedy(baseline, id) ?? control?.remedy;
  if (!control || !remedy) return null;
  const fixes = ({ fix, control_overrides: overrides = [] }: ControlSettingsConfig) =>
    fix || overrides.some((override) => override.fix && selects(override, control, liveMembers(library)));
  const ruleset = [...rulesets].find(([, content]) => fixes(content))?.[0];
  const fixer = baseline && fixes(baseline.config) ? 'The Baseline' : ruleset && `The ruleset '${ruleset}'`;
  if (!fixer) return null;
  const losses = undoOf(control, remedy).map(
    ({ effect, resource }) =>
      `${effect} each ${resource} that ${effect === 'deletes' ? 'the fix added' : 'got the fix'}`,
  );
  const undo = losses.length > 0 ? losses.join(', and ') : 'changes the values back';
  return `${fixer} fixes this control. What the waiver covers loses that fix, so its next apply ${undo}.`;
}
