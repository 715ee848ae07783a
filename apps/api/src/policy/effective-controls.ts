import { builtInFrameworks } from '@forkless/catalog';
import type { BodyOf, EffectiveControl, listEffectiveControls } from '@forkless/contracts';
import { type ControlDefinition, isNewOnly, remedyWrites } from '@forkless/engine';
import type { PolicyControl } from '@forkless/model';
import {
  enforcedLibrary,
  type FrameworkControls,
  REGISTRY_LABEL,
  resolveControls,
  resolveHost,
} from '@forkless/policy';
import { trialBaseline } from '../baselines/draft';
import type { PolicyView } from './read-policy';

function present(
  control: Omit<PolicyControl, 'leftOut'>,
  definition: ControlDefinition,
): Omit<EffectiveControl, 'our_mapping'> {
  const { id, title, severity } = definition;
  const { remedy = definition.remedy, params = {}, overruled = [] } = control;
  const running = control.fix ? remedy : undefined;
  const applied = { ...definition, remedy: running };
  const missing = Object.entries(running?.params ?? {}).flatMap(([name, param]) =>
    param.default === undefined && (params[name] ?? null) === null ? name : [],
  );
  return {
    id,
    title,
    severity,
    remedy: remedy?.summary ?? null,
    cost: running?.cost ?? null,
    mode: control.mode ?? 'block',
    joined: control.warnedBy === 'joined',
    fix: running !== undefined && missing.length === 0,
    params,
    missing_params: missing,
    new_only: remedyWrites(applied).some((write) => isNewOnly(applied, write)),
    overruled: [...overruled],
  };
}

function isOurMapping(id: string, frameworks: readonly FrameworkControls[]): boolean {
  const having = frameworks.filter(({ controls }) => controls.includes(id));
  return having.length > 0 && having.every(({ label }) => builtInFrameworks().get(label)?.twins[id]);
}

/** What a download's controls would be, by the code that answers downloads. */
export function effectiveControls(
  view: PolicyView,
  { baseline: draft, ruleset, framework, module, teams }: BodyOf<typeof listEffectiveControls>,
): EffectiveControl[] {
  const baseline = draft ? trialBaseline(view.library, draft) : view.baseline;
  const catalog = enforcedLibrary({ library: view.library, baseline });
  const host = resolveHost(view, framework ?? REGISTRY_LABEL);
  const frameworks = host.kind === 'framework' ? [host.framework] : [];
  const inPlay = [...(baseline?.frozen.frameworks ?? []), ...frameworks];
  return resolveControls({ catalog, frameworks, choice: {}, baseline, ruleset, module, teams }).flatMap(
    ({ control }) => {
      const definition = catalog.controls.get(control.id);
      return definition
        ? { ...present(control, definition), our_mapping: isOurMapping(control.id, inPlay) }
        : [];
    },
  );
}
