import { controlSummary, parseControlFile, parseRuleFile } from '@forkless/catalog';
import { type CatalogControl, type CatalogRule, controlYaml, ruleYaml } from '@forkless/contracts';
import type { ControlDefinition, RuleDefinition } from '@forkless/engine';
import type { BaselineConfig, RulesetContent } from '@forkless/model';
import { type Library, withOwnControls } from '@forkless/policy';
import { presentRule } from '../catalog/catalog.presenter';

export type Definition = RuleDefinition | ControlDefinition;

/** All that sets an organization's own rules and its own controls apart. */
export interface OwnKind<Own extends Definition, Summary = unknown> {
  readonly noun: 'rule' | 'control';
  readonly yaml: typeof ruleYaml;
  parse(text: string, fileName?: string): Own;
  summarize(definition: Own): Summary;
  heldIn(library: Library): ReadonlyMap<string, Own>;
  addTo(library: Library, definition: Own): Library;
  isUsedBy(policy: Partial<BaselineConfig & RulesetContent>, id: string): boolean;
}

export const OWN_RULE: OwnKind<RuleDefinition, CatalogRule> = {
  noun: 'rule',
  yaml: ruleYaml,
  parse: parseRuleFile,
  summarize: presentRule,
  heldIn: ({ ownRules }) => ownRules,
  addTo: (library, rule) => ({ ...library, ownRules: new Map(library.ownRules).set(rule.id, rule) }),
  isUsedBy: ({ rules = [], caller_rules: permitted, disable = [] }, id) =>
    [...rules.map(({ rule }) => rule), ...(Array.isArray(permitted) ? permitted : []), ...disable].includes(
      id,
    ),
};

export const OWN_CONTROL: OwnKind<ControlDefinition, CatalogControl> = {
  noun: 'control',
  yaml: controlYaml,
  parse: parseControlFile,
  summarize: controlSummary,
  heldIn: ({ ownControls = new Map() }) => ownControls,
  addTo: (library, control) => withOwnControls(library, [control]),
  isUsedBy: ({ controls = [], control_overrides: overrides = [], disable = [] }, id) =>
    [...controls, ...overrides.flatMap((override) => override.controls ?? []), ...disable].includes(id),
};
