import { builtInFrameworks } from '@forkless/catalog';
import type { BodyOf, EffectiveControl, listEffectiveControls } from '@forkless/contracts';
import { type ControlDefinition, isNewOnly, remedyState, remedyWrites } from '@forkless/engine';
import type { PolicyControl } from '@forkless/model';
import {
  enforcedLibrary,
  type FrameworkControls,
  REGISTRY_LABEL,
  resolveControls,
  resolveHost,
} from '@forkless/policy';
import { Injectable } from '@nestjs/common';
import { trialBaseline } from '../baselines/draft';
import type { Principal } from '../core';
import { PolicyStore } from './policy.store';
import type { PolicyView } from './read-policy';

type Question = BodyOf<typeof listEffectiveControls>;

function present(
  control: Omit<PolicyControl, 'leftOut'>,
  definition: ControlDefinition,
): Omit<EffectiveControl, 'our_mapping'> {
  const { id, title, severity } = definition;
  const { remedy = definition.remedy, params = {}, overruled = [] } = control;
  const running = control.fix ? remedy : undefined;
  const applied = { ...definition, remedy: running };
  const { runs, missing } = remedyState(applied, { fix: control.fix, params });
  return {
    id,
    title,
    severity,
    remedy: remedy?.summary ?? null,
    cost: running?.cost ?? null,
    mode: control.mode ?? 'block',
    joined: control.warnedBy === 'joined',
    fix: runs,
    params,
    missing_params: [...missing],
    new_only: remedyWrites(applied).some((write) => isNewOnly(applied, write)),
    overruled: [...overruled],
  };
}

function isOurMapping(id: string, frameworks: readonly FrameworkControls[]): boolean {
  const having = frameworks.filter(({ controls }) => controls.includes(id));
  return having.length > 0 && having.every(({ label }) => builtInFrameworks().get(label)?.twins[id]);
}

/** What a download's controls would be, by the code that answers downloads. */
function effectiveControls(
  view: PolicyView,
  { baseline: draft, ruleset, framework, module, teams }: Question,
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

@Injectable()
export class EffectiveControlsService {
  constructor(private readonly policies: PolicyStore) {}

  async list(auth: Principal<'organization'>, question: Question) {
    return { items: effectiveControls(await this.policies.current(auth.organization), question) };
  }
}
