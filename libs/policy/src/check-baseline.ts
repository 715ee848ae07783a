import { type BaselineConfig, isConstraint, type PolicyProblem } from '@forkless/model';
import { checkEntries, unknownId } from './check-entries';
import { blindedControl } from './conflicts';
import { checkOverrides, unknownIn } from './controls/check-settings';
import { settingsWarnings } from './controls/settings-warnings';
import { freezeDraft, requiredControls } from './freeze';
import { findRule, unknownRule } from './library';
import type { Library } from './model';
import { quoted } from './nearest';

/** All that keeps a draft from being Enforced, found from the definitions alone. */
export function checkBaseline(library: Library, config: BaselineConfig): PolicyProblem[] {
  const permitted = Array.isArray(config.caller_rules) ? config.caller_rules : [];
  return [
    ...checkEntries(library, config.rules),
    ...unknownIn('frameworks', 'framework', config.frameworks, library.frameworks),
    ...unknownIn('controls', 'control', config.controls, library.controls),
    ...checkOverrides(library, config),
    ...permitted.flatMap((id, index) =>
      findRule(library, id) ? [] : [unknownId(`caller_rules.${index}`, id, unknownRule(library, id))],
    ),
    ...(config.allowed_modules ?? []).flatMap(({ versions }, index): PolicyProblem[] => {
      if (versions === undefined || isConstraint(versions)) return [];
      const message = `${quoted(versions)} is no version constraint. Write one as Terraform does, such as "~> 21.0".`;
      return [{ kind: 'invalid', field: `allowed_modules.${index}.versions`, message, ids: [] }];
    }),
  ];
}

/** What an admin may mean, but should know before Enforcing. */
export function baselineWarnings(library: Library, config: BaselineConfig): string[] {
  const draft = freezeDraft(library, config);
  const controls = requiredControls(draft);
  const warnings = draft.frozen.rules.flatMap((rule) => blindedControl(library, rule, controls) ?? []);
  if (config.allowed_modules?.length === 0) {
    warnings.push('The list of allowed modules is empty, so every download will be refused.');
  }
  return [...warnings, ...settingsWarnings(library, draft)];
}
