import type { BaselineConfig } from '@forkless/model';
import { liveMembers, selects } from './controls/steps';
import { configureRule, findRule, sortedSet } from './library';
import type { FrozenBaseline, FrozenDefinitions, Library } from './model';

/** A draft with its ids looked up. What is unknown is left out: `checkBaseline` reports it, and must come first. */
export function freezeDraft(library: Library, config: BaselineConfig): FrozenBaseline {
  const permitted = config.caller_rules;
  const frameworks = sortedSet(config.frameworks).flatMap((label) => library.frameworks.get(label) ?? []);
  return {
    id: null,
    number: null,
    config,
    frozen: {
      rules: config.rules.flatMap((entry) => configureRule(library, entry) ?? []),
      frameworks: frameworks.map(({ label, id, name, controls, joined }) => ({
        label,
        id,
        name,
        controls,
        joined,
      })),
      callerRules: Array.isArray(permitted)
        ? sortedSet(permitted.flatMap((id) => findRule(library, id)?.definition.id ?? []))
        : permitted,
      controls: sortedSet(config.controls).flatMap((id) => library.ownControls?.get(id) ?? []),
      ...freezeSettings(library, config),
    },
  };
}

function freezeSettings(
  library: Library,
  config: BaselineConfig,
): Pick<FrozenDefinitions, 'selected' | 'remedies'> {
  const overrides = config.control_overrides ?? [];
  const members = liveMembers(library);
  const labels = sortedSet(overrides.flatMap(({ frameworks = [] }) => frameworks));
  const fixed = [...library.controls.values()].filter(
    (control) =>
      config.fix || overrides.some((override) => override.fix && selects(override, control, members)),
  );
  return {
    selected: labels.map((label) => ({ label, controls: members(label) ?? [] })),
    remedies: Object.fromEntries(fixed.flatMap(({ id, remedy }) => (remedy ? [[id, remedy]] : []))),
  };
}

export const requiredControls = ({ config, frozen }: FrozenBaseline): string[] =>
  sortedSet([...config.controls, ...frozen.frameworks.flatMap((framework) => framework.controls)]);
