import { codeKey } from '@forkless/hcl';
import { EditError } from '../errors';
import type { ControlResult, Warning } from '../model/outcomes';
import type { RuleUse } from '../model/patch';
import type { ModuleDir } from '../module/module-dir';
import type { TopBlock } from '../module/top-block';
import { addCondition } from '../operations/add-condition';
import type { ControlDefinition } from './control-definition';
import { failureMessage } from './failure-message';
import { ignoredAttributeWarnings } from './ignored-attributes';
import { ModuleView } from './module-view';
import { planChecks, type PlannedCheck } from './plan-checks';
import { whyUnsatisfiable } from './unsatisfiable';

export interface ControlsRequest {
  /** As the rules left them. */
  readonly modules: readonly ModuleDir[];
  readonly controls: readonly ControlDefinition[];
  readonly rules: readonly RuleUse[];
  readonly controlsUrl?: string | undefined;
}

export interface AppliedControl extends Omit<ControlResult, 'changes'> {
  readonly changes: readonly { readonly block: TopBlock; readonly action: string }[];
}

/** Adds each control's preconditions to the resources that it checks. */
export function applyControls(request: ControlsRequest): { results: AppliedControl[]; warnings: Warning[] } {
  if (request.controls.length === 0) return { results: [], warnings: [] };
  const views = ModuleView.of(request.modules);
  const warnings = new Map<string, Warning>();
  const results = request.controls
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map((control) => applyControl(control, views, request, (warning) => warnings.set(warning.message, warning)));
  return { results, warnings: [...warnings.values()] };
}

function applyControl(
  control: ControlDefinition,
  views: readonly ModuleView[],
  { rules, controlsUrl }: ControlsRequest,
  warn: (warning: Warning) => void,
): AppliedControl {
  const dirs = new Set<string>();
  const changes: AppliedControl['changes'][number][] = [];
  const placed = new Map<TopBlock, { module: ModuleView; conditions: Set<string> }>();

  function place(planned: PlannedCheck, module: ModuleView): void {
    const { resource, condition, requirement } = planned;
    const earlier = placed.get(resource.target.base) ?? { module, conditions: new Set<string>() };
    const key = codeKey(String(condition));
    if (earlier.conditions.has(key)) return;
    if (earlier.module !== module) {
      throw new EditError('Terraform and OpenTofu read different settings for it, and one check cannot serve both');
    }
    placed.set(resource.target.base, { module, conditions: earlier.conditions.add(key) });
    if (condition === true) return;
    const message = failureMessage(control, { module, address: resource.address, requirement }, controlsUrl);
    for (const block of addCondition(resource.target, String(condition), message)) {
      changes.push({ block, action: 'added a precondition' });
    }
    const why = whyUnsatisfiable(String(condition), resource, module);
    if (why !== undefined) warn(unsatisfiable(control, planned, why));
  }

  for (const module of views) {
    for (const check of control.checks) {
      for (const resource of check.resource.flatMap((type) => module.resources(type))) {
        dirs.add(module.dir);
        try {
          for (const planned of planChecks(check, resource, module)) place(planned, module);
        } catch (error) {
          if (!(error instanceof EditError)) throw error;
          const message = `Control '${control.id}' cannot check ${resource.address} in ${resource.target.base.file}: ${error.message}. Change the module, or ask for a waiver.`;
          return { control: control.id, outcome: 'failed', changes: [], appliesIn: [module.dir], message };
        }
      }
    }
    if (dirs.has(module.dir)) ignoredAttributeWarnings(control, module, rules).forEach(warn);
  }
  const outcome = changes.length > 0 ? 'enforced' : dirs.size > 0 ? 'already_satisfied' : 'not_applicable';
  return { control: control.id, outcome, changes, appliesIn: [...dirs].sort() };
}

function unsatisfiable(control: ControlDefinition, { resource }: PlannedCheck, why: string): Warning {
  return {
    code: 'control_unsatisfiable',
    message: `Control '${control.id}' fails every plan that creates ${resource.address} (${resource.target.base.file}): ${control.problem}, and ${why}. Ask for a waiver, or add a rule that sets it.`,
  };
}
