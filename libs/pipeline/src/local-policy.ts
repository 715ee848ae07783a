import { builtInFrameworks } from '@forkless/catalog';
import { type PolicyRule, Refusal, type ResolvedPolicy, shown } from '@forkless/model';

interface LocalChoice {
  readonly rules?: readonly (Pick<PolicyRule, 'definition'> & Partial<PolicyRule>)[];
  /** By label. */
  readonly frameworks?: readonly string[];
  readonly controls?: readonly string[];
}

function frameworkByLabel(label: string) {
  const framework = builtInFrameworks().get(label);
  if (framework) return framework;
  const labels = [...builtInFrameworks().keys()].join(', ');
  throw new Refusal('invalid_request', `There is no framework ${shown(label)}. Choose one of ${labels}.`);
}

/** The policy of a build that has no server, and so no Baseline. */
export function localPolicy({ rules = [], frameworks = [], controls = [] }: LocalChoice): ResolvedPolicy {
  const chosen = [...new Set(frameworks)].sort().map(frameworkByLabel);
  const controlIds = new Set([
    ...controls,
    ...chosen.flatMap((framework) => Object.keys(framework.controls)),
  ]);
  const defaults = {
    modules: null,
    origin: 'url',
    definedBy: 'built-in',
    ruleset: null,
    leftOut: null,
  } as const;
  return {
    snapshotId: null,
    rules: rules
      .map((rule) => ({ ...defaults, ...rule, params: rule.params ?? {} }))
      .sort((a, b) => (a.definition.id < b.definition.id ? -1 : 1)),
    controls: [...controlIds].sort().map((id) => ({ id, leftOut: null })),
    frameworks: chosen.map(({ label, id, name }) => ({ label, id, name })),
    allowedModules: null,
    refuseUnpatchedCalls: false,
  };
}
