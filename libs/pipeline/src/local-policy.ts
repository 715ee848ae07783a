import { builtInControls, builtInFrameworks } from '@forkless/catalog';
import type { ControlDefinition } from '@forkless/engine';
import { type PolicyRule, Refusal, type ResolvedPolicy, shown } from '@forkless/model';
import { type ControlChoice, resolveControls, withOwnControls } from '@forkless/policy';

interface LocalChoice extends ControlChoice {
  readonly rules?: readonly (Pick<PolicyRule, 'definition'> & Partial<PolicyRule>)[];
  /** By label. */
  readonly frameworks?: readonly string[];
  /** `controls` may name them. */
  readonly ownControls?: readonly ControlDefinition[];
}

function frameworkByLabel(label: string) {
  const framework = builtInFrameworks().get(label);
  if (framework) return { ...framework, controls: Object.keys(framework.controls) };
  const labels = [...builtInFrameworks().keys()].join(', ');
  throw new Refusal('invalid_request', `There is no framework ${shown(label)}. Choose one of ${labels}.`);
}

/** The policy of a build that has no server, and so no Baseline. */
export function localPolicy({
  rules = [],
  frameworks = [],
  ownControls,
  ...choice
}: LocalChoice): ResolvedPolicy {
  const chosen = [...new Set(frameworks)].sort().map(frameworkByLabel);
  // A run with rules alone does not wait for the controls to be read.
  const isNeeded =
    chosen.length > 0 || choice.controls?.length || Object.keys(choice.params ?? {}).length > 0;
  const catalog = withOwnControls(
    { controls: isNeeded ? builtInControls() : new Map(), frameworks: new Map() },
    ownControls,
  );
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
    controls: resolveControls({ catalog, frameworks: chosen, choice }).map(({ control }) => ({
      ...control,
      leftOut: null,
    })),
    frameworks: chosen.map(({ label, id, name }) => ({ label, id, name })),
    allowedModules: null,
    refuseUnpatchedCalls: false,
  };
}
