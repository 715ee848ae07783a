import type { PolicyKind, WholePolicy } from '@forkless/contracts';
import type { BaselineConfig, RulesetContent } from '@forkless/model';
import { canonicalText } from '../baseline/baseline-text';
import { CliError } from '../errors';

export interface ItemName {
  readonly kind: PolicyKind;
  /** `draft` for the Baseline. */
  readonly id: string;
}

/** What one file holds. `text` is a rule or control as it was written, and anything else in one fixed spelling. */
export type Item = { readonly id: string; readonly text: string } & (
  | { readonly kind: 'rule' | 'control' }
  | { readonly kind: 'baseline'; readonly config: BaselineConfig }
  | { readonly kind: 'ruleset'; readonly config: RulesetContent }
);

/** Its path in the folder, without the extension. */
export const keyOf = ({ kind, id }: ItemName): string => (kind === 'baseline' ? kind : `${kind}s/${id}`);

export const nameOf = ({ kind, id }: ItemName): string =>
  kind === 'baseline' ? "the Baseline's draft" : `${kind} ${id}`;

/** For `--json`. */
export const named = (items: readonly ItemName[]): ItemName[] => items.map(({ kind, id }) => ({ kind, id }));

/** A BOM and line ends are no difference: YAML reads every line end as a line feed. */
export const definitionItem = (kind: 'rule' | 'control', id: string, yaml: string): Item => ({
  kind,
  id,
  text: yaml.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'),
});

export const baselineItem = (config: BaselineConfig): Item => ({
  kind: 'baseline',
  id: 'draft',
  config,
  text: canonicalText(config),
});

export const rulesetItem = (id: string, config: RulesetContent): Item => ({
  kind: 'ruleset',
  id,
  config,
  text: canonicalText(config),
});

export function itemsOf({ baseline, rules, controls, rulesets }: WholePolicy): Item[] {
  const items = [
    baselineItem(baseline),
    ...rules.map(({ id, yaml }) => definitionItem('rule', id, yaml)),
    ...controls.map(({ id, yaml }) => definitionItem('control', id, yaml)),
    ...rulesets.map(({ id, content }) => rulesetItem(id, content)),
  ];
  const odd = items.find(({ id }) => !/^[a-z0-9_-]+$/.test(id));
  if (odd)
    throw new CliError(
      `The server has a ${odd.kind} named ${JSON.stringify(odd.id)}, which is no name for a file. Delete it there.`,
    );
  return items;
}
