import { HclSyntaxError } from '@forkless/hcl';
import { EditError } from '../errors';
import type { ControlResult, Warning } from '../model/outcomes';
import type { PatchRequest } from '../model/patch';
import type { ModuleDir } from '../module/module-dir';
import type { TopBlock } from '../module/top-block';
import { addCondition } from '../operations/add-condition';
import { toChange } from '../run/ledger';
import { call, toCode, type Code } from './code/code';
import { oneLine } from './code/one-line';
import { printArgument } from './code/print';
import { controlResourceTypes, type ControlDefinition } from './control-definition';
import { entrancesFrom } from './entrances';
import { failureMessage } from './failure-message';
import { ignoredAttributeWarnings } from './ignored-attributes';
import { ModuleView } from './module-view';
import { planChecks, type PlannedCheck } from './plan-checks';
import { whyUnsatisfiable } from './unsatisfiable';

interface ControlsRequest extends Omit<PatchRequest, 'files'> {
  /** As the rules left them. */
  readonly modules: readonly ModuleDir[];
}

interface AppliedControl extends Pick<ControlResult, 'control' | 'outcome' | 'appliesIn' | 'message'> {
  readonly checked: readonly TopBlock[];
}

/** Adds each control's preconditions to the resources that it checks. */
export function applyControls(request: ControlsRequest, warn: (warning: Warning) => void): AppliedControl[] {
  if (!request.controls?.length) return [];
  const types = new Set(request.controls.flatMap(controlResourceTypes));
  const applies = request.modules.some((module) =>
    module.ofKind('resource').some(({ type }) => types.has(type)),
  );
  const entrances = entrancesFrom(applies ? (request.callers ?? []) : [], request.schemas);
  const views = ModuleView.of(request.modules, entrances);
  return request.controls
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map((control) => applyControl(control, views, request, warn));
}

/** Call it once the files are rendered, when lines are known. */
export function toControlResult({ checked, ...result }: AppliedControl): ControlResult {
  const changes = checked.map((block) => {
    const change = toChange({ block, action: 'added a precondition' });
    if (block.file.endsWith('.json')) return change;
    const { text } = block;
    const start = text.lastIndexOf('precondition {', text.lastIndexOf(`"Control '${result.control}':`));
    return { ...change, line: change.line + text.slice(0, start).split('\n').length - 1 };
  });
  return { ...result, changes, fixes: [], missingParams: [], verdict: null, inputs: [] };
}

function applyControl(
  control: ControlDefinition,
  views: readonly ModuleView[],
  { rules, controlsUrl }: ControlsRequest,
  warn: (warning: Warning) => void,
): AppliedControl {
  const dirs = new Set<string>();
  const checked: TopBlock[] = [];
  const placed = new Map<TopBlock, { module: ModuleView; conditions: Set<string> }>();

  function place(planned: PlannedCheck, subject: string, module: ModuleView): void {
    const { resource, condition, requirement } = planned;
    const earlier = placed.get(resource.target.base) ?? { module, conditions: new Set<string>() };
    const key = oneLine(toCode(condition));
    if (earlier.conditions.has(key)) return;
    if (earlier.module !== module) {
      throw new EditError(
        'Terraform and OpenTofu read different settings for it, and one check cannot serve both',
      );
    }
    placed.set(resource.target.base, { module, conditions: earlier.conditions.add(key) });
    if (condition === true) return;
    const message = failureMessage(
      control,
      { module, address: resource.address, subject, requirement },
      controlsUrl,
    );
    checked.push(
      ...addCondition(
        resource.target,
        printArgument(discreet(toCode(condition)), resource.target.base.doc, 3, 'error_message'),
        message,
      ),
    );
    const why = whyUnsatisfiable(toCode(condition), resource, module);
    if (why !== undefined) warn(unsatisfiable(control, planned, why));
  }

  for (const module of views) {
    for (const check of control.checks) {
      for (const resource of check.resource.flatMap((type) => module.resources(type))) {
        dirs.add(module.dir);
        try {
          for (const planned of planChecks(check, resource, module)) place(planned, resource.address, module);
        } catch (error) {
          const message = `Control '${control.id}' cannot check ${resource.address} in ${resource.target.base.file}: ${reasonOf(error)}. Change the module, or ask for a waiver.`;
          return { control: control.id, outcome: 'failed', checked: [], appliesIn: [module.dir], message };
        }
      }
    }
    if (dirs.has(module.dir)) ignoredAttributeWarnings(control, module, rules).forEach(warn);
  }
  const outcome = checked.length > 0 ? 'enforced' : dirs.size > 0 ? 'already_satisfied' : 'not_applicable';
  return { control: control.id, outcome, checked, appliesIn: [...dirs].sort() };
}

/** OpenTofu's `plan -json` prints both sides of a failed bare comparison, sensitive or not. */
function discreet(condition: Code): Code {
  return condition.kind === 'binary' && !['&&', '||'].includes(condition.operator)
    ? call('tobool', condition)
    : condition;
}

function reasonOf(error: unknown): string {
  if (error instanceof EditError) return error.message;
  // The module's expressions parsed; with a check around them they can pass the nesting limit, or the stack's.
  if (error instanceof HclSyntaxError || error instanceof RangeError)
    return 'its expressions are nested too deeply';
  throw error;
}

function unsatisfiable(control: ControlDefinition, { resource }: PlannedCheck, why: string): Warning {
  return {
    code: 'control_unsatisfiable',
    message: `Control '${control.id}' fails every plan that creates ${resource.address} (${resource.target.base.file}): ${control.problem}, and ${why}. Ask for a waiver, or add a rule that sets it.`,
  };
}
