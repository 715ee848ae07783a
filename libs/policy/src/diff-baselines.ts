import { type BaselineChange, baselineConfigSchema } from '@forkless/model';
import { diffSettings } from './controls/diff-settings';
import { sortedSet } from './library';
import type { ConfiguredRule, FrozenBaseline } from './model';

type Kind = Exclude<BaselineChange['kind'], 'remedy'>;
type Values = ReadonlyMap<string, unknown>;

const NONE: FrozenBaseline = {
  id: null,
  number: null,
  config: baselineConfigSchema.parse({ rules: [] }),
  frozen: { rules: [], frameworks: [], callerRules: 'none' },
};

const useOf = ({ params, modules, versions }: ConfiguredRule) => ({
  params,
  modules,
  ...(versions && { versions }),
});

const aspects: Record<Kind, (baseline: FrozenBaseline) => Values> = {
  rule: ({ frozen: { rules } }) =>
    new Map(
      rules.map(({ definition: { id } }) => [
        id,
        rules.filter((rule) => rule.definition.id === id).map(useOf),
      ]),
    ),
  rule_definition: ({ frozen }) => new Map(frozen.rules.map(({ definition }) => [definition.id, definition])),
  framework: ({ frozen }) => new Map(frozen.frameworks.map(({ label, controls }) => [label, { controls }])),
  control: ({ config, frozen }) =>
    new Map(config.controls.map((id) => [id, frozen.controls?.find((own) => own.id === id) ?? true])),
  setting: ({ config, frozen }) =>
    new Map<string, unknown>([
      ['caller_rules', frozen.callerRules],
      ['allowed_modules', config.allowed_modules],
      ['refuse_unpatched_calls', config.refuse_unpatched_calls],
      ['own_host_only', config.own_host_only],
    ]),
};

/** What differs between two Baselines; null stands for none. */
export function diffBaselines(from: FrozenBaseline | null, to: FrozenBaseline | null): BaselineChange[] {
  return (Object.keys(aspects) as Kind[])
    .flatMap((kind) => diffValues(kind, aspects[kind](from ?? NONE), aspects[kind](to ?? NONE)))
    .filter(({ kind, change }) => kind !== 'rule_definition' || change === 'changed')
    .concat(diffSettings(from ?? NONE, to ?? NONE));
}

function diffValues(kind: Kind, from: Values, to: Values): BaselineChange[] {
  return sortedSet([...from.keys(), ...to.keys()]).flatMap((id) => {
    const [before, after] = [from.get(id) ?? null, to.get(id) ?? null];
    if (JSON.stringify(before) === JSON.stringify(after)) return [];
    const change = !from.has(id) ? 'added' : !to.has(id) ? 'removed' : 'changed';
    const found = { kind, id, change, before, after } as const;
    return [{ ...found, summary: summarize(found) }];
  });
}

function summarize({ kind, id, change, before, after }: Omit<BaselineChange, 'summary'>): string {
  if (kind === 'rule' && change !== 'removed') return summarizeRule(id, before as Uses | null, after as Uses);
  if (change !== 'changed') return `${change === 'added' ? 'Add' : 'Remove'} ${kind} ${id}`;
  if (kind === 'rule_definition') return `Use another definition of rule ${id}`;
  if (kind === 'control') return `Use another definition of control ${id}`;
  if (kind === 'framework') return `Use another list of controls for framework ${id}`;
  return `Change ${id} from ${JSON.stringify(before)} to ${JSON.stringify(after)}`;
}

type Uses = readonly ReturnType<typeof useOf>[];

const EVERY_VERSION = 'every version';

const rangesOf = (uses: Uses): string =>
  sortedSet(uses.map(({ versions }) => (versions ? `'${versions}'` : EVERY_VERSION))).join(' and ');

function summarizeRule(id: string, before: Uses | null, after: Uses): string {
  const ranges = rangesOf(after);
  if (!before) return ranges === EVERY_VERSION ? `Add rule ${id}` : `Add rule ${id} for ${ranges}`;
  if (rangesOf(before) === ranges) return `Change the parameters or modules of rule ${id}`;
  const rest = (uses: Uses) => JSON.stringify(uses.map(({ params, modules }) => [params, modules]));
  const more = rest(before) === rest(after) ? '' : ', and its parameters or modules';
  return `Change the versions of rule ${id} from ${rangesOf(before)} to ${ranges}${more}`;
}
