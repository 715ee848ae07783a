import type { BaselineConfig } from '@forkless/model';
import { configureRule, findRule, sortedSet } from './library';
import type { FrozenBaseline, Library } from './model';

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
      frameworks: frameworks.map(({ label, id, name, controls }) => ({ label, id, name, controls })),
      callerRules: Array.isArray(permitted)
        ? sortedSet(permitted.flatMap((id) => findRule(library, id)?.definition.id ?? []))
        : permitted,
    },
  };
}

export const requiredControls = ({ config, frozen }: FrozenBaseline): string[] =>
  sortedSet([...config.controls, ...frozen.frameworks.flatMap((framework) => framework.controls)]);
