import type { PushProblem, WholePolicy } from '@forkless/contracts';
import { type BaselineConfig, inOrder, type RulesetContent } from '@forkless/model';
import { canonicalJson } from '@forkless/pipeline';
import { type Catalog, withOwnControls } from '@forkless/policy';
import type { Definition } from '../own-rules/own-kinds';
import { admitDefinition } from '../own-rules/read-definition';
import type { PolicyView } from '../policy/read-policy';
import { rulesetNameFault } from '../rulesets/ruleset-rows';
import { OWN_KINDS, type ParsedPush } from './parse-push';

/** An organization before a push. */
export interface Standing {
  readonly view: PolicyView;
  readonly stored: WholePolicy;
  /** Without the organization's own controls, which hide built-in ones in the view. */
  readonly catalog: Catalog;
}

/** One write. What is removed stands here as it was. */
export type Step = { readonly id: string; readonly change: 'added' | 'changed' | 'reworded' | 'removed' } & (
  | { readonly kind: 'rule' | 'control'; readonly definition: Definition; readonly yaml: string }
  | { readonly kind: 'ruleset'; readonly content: RulesetContent }
  | { readonly kind: 'baseline'; readonly config: BaselineConfig }
);

export interface Plan {
  /** Removals first, so that a control can take the id of a rule that goes. */
  readonly steps: readonly Step[];
  /** The policy and the draft once the steps are done. */
  readonly after: PolicyView;
  readonly draft: BaselineConfig;
  /** Of single items. What they say of each other is not checked yet. */
  readonly problems: readonly PushProblem[];
}

const isSame = (a: BaselineConfig | RulesetContent, b: BaselineConfig | RulesetContent): boolean =>
  canonicalJson(inOrder(a)) === canonicalJson(inOrder(b));

const storedText = ({ rules, controls }: WholePolicy, kind: 'rule' | 'control', id: string): string =>
  (kind === 'rule' ? rules : controls).find((item) => item.id === id)?.yaml ?? '';

/** To delete what is not there changes nothing. */
function removals({ view, stored }: Standing, push: ParsedPush): Step[] {
  return push.delete.flatMap(({ kind, id }): Step[] => {
    if (kind === 'ruleset') {
      const content = view.rulesets.get(id);
      return content ? [{ kind, id, change: 'removed', content }] : [];
    }
    const definition = OWN_KINDS[kind].heldIn(view.library).get(id);
    return definition
      ? [{ kind, id, change: 'removed', definition, yaml: storedText(stored, kind, id) }]
      : [];
  });
}

function withoutDeleted({ view, catalog }: Standing, push: ParsedPush): PolicyView {
  const kept = <Item>(wanted: string, items: ReadonlyMap<string, Item> = new Map()) =>
    new Map(
      [...items].filter(([name]) => !push.delete.some(({ kind, id }) => kind === wanted && id === name)),
    );
  const { ownRules, ownControls } = view.library;
  return {
    ...view,
    rulesets: kept('ruleset', view.rulesets),
    library: withOwnControls({ ...catalog, ownRules: kept('rule', ownRules) }, [
      ...kept('control', ownControls).values(),
    ]),
  };
}

/** Works out what a push would write, and writes nothing. */
export function planPush(standing: Standing, push: ParsedPush): Plan {
  const { stored } = standing;
  const steps = removals(standing, push);
  const problems: PushProblem[] = [];
  let after = withoutDeleted(standing, push);

  for (const { kind, id, yaml, parsed } of push.definitions) {
    const own = OWN_KINDS[kind];
    const { definition, errors } = admitDefinition(own, after, parsed, yaml, id);
    problems.push(...errors.map(({ field, line, message }) => ({ kind, id, field, line, message, ids: [] })));
    if (!definition) continue;
    const held = own.heldIn(after.library).get(id);
    const change = !held
      ? 'added'
      : JSON.stringify(held) === JSON.stringify(definition)
        ? 'reworded'
        : 'changed';
    if (change !== 'reworded' || yaml !== storedText(stored, kind, id))
      steps.push({ kind, id, change, definition, yaml });
    after = { ...after, library: own.addTo(after.library, definition) };
  }

  const rulesets = new Map(after.rulesets);
  for (const { id, content } of push.rulesets) {
    const fault = rulesetNameFault(id);
    if (fault)
      problems.push({ kind: 'ruleset', id, field: '', line: null, message: `Its name ${fault}.`, ids: [] });
    const held = stored.rulesets.find((ruleset) => ruleset.id === id)?.content;
    // Another order alone would change its hash, and so make every installed module stale.
    if (!held || !isSame(held, content))
      steps.push({ kind: 'ruleset', id, change: held ? 'changed' : 'added', content });
    rulesets.set(id, content);
  }

  const draft = push.baseline ?? stored.baseline;
  if (!isSame(stored.baseline, draft))
    steps.push({ kind: 'baseline', id: 'draft', change: 'changed', config: draft });
  return { steps, after: { ...after, rulesets }, draft, problems };
}
