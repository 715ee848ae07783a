import type { BaselineConfig } from './baseline';
import type { RulesetContent } from './ruleset';

/** A Baseline or a ruleset, with those of its lists sorted whose order has no meaning. */
export function inOrder(config: BaselineConfig | RulesetContent): BaselineConfig | RulesetContent {
  const rules = config.rules.toSorted((a, b) => a.rule.localeCompare(b.rule, 'en'));
  return 'frameworks' in config
    ? { ...config, rules, frameworks: config.frameworks.toSorted(), controls: config.controls.toSorted() }
    : { ...config, rules };
}
