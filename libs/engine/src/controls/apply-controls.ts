import { HclSyntaxError } from '@forkless/hcl';
import { EditError } from '../errors';
import type { ControlResult, Warning } from '../model/outcomes';
import type { PatchRequest } from '../model/patch';
import type { ModuleDir } from '../module/module-dir';
import type { TopBlock } from '../module/top-block';
import { toCode } from './code/code';
import { oneLine } from './code/one-line';
import { controlResourceTypes, type ControlDefinition } from './control-definition';
import type { ControlMode } from './control-settings';
import { entrancesFrom } from './entrances';
import { failureMessage } from './failure-message';
import type { AppliedFixes } from './fix/apply-fixes';
import { ignoredAttributeWarnings } from './ignored-attributes';
import { ModuleView, type ResourceBlock } from './module-view';
import { planChecks, type PlannedCheck } from './plan-checks';
import { whyUnsatisfiable } from './unsatisfiable';
import { lineOf, writeChecks, type Check, type WrittenCheck } from './write/write-checks';

interface ControlsRequest extends Omit<PatchRequest, 'files'> {
  /** As the rules left them. */
  readonly modules: readonly ModuleDir[];
  readonly fixed: AppliedFixes;
}

interface AppliedControl {
  readonly control: ControlDefinition;
  readonly mode: ControlMode;
  readonly dirs: Set<string>;
  readonly checks: SitedCheck[];
  readonly written: (WrittenCheck & { readonly address: string })[];
  failure?: { readonly dir: string; readonly message: string };
}

interface SitedCheck extends Check {
  readonly resource: ResourceBlock;
  readonly module: ModuleView;
}

/** Adds each control's checks to the resources that it is about. */
export function applyControls(request: ControlsRequest, warn: (warning: Warning) => void): AppliedControl[] {
  if (!request.controls?.length) return [];
  const types = new Set(request.controls.flatMap(controlResourceTypes));
  const applies = request.modules.some((module) =>
    module.ofKind('resource').some(({ type }) => types.has(type)),
  );
  const entrances = entrancesFrom(applies ? (request.callers ?? []) : [], request.schemas);
  const views = ModuleView.of(request.modules, entrances);
  const applied = request.controls
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map((control) => planControl(control, views, request, warn));
  writeAll(applied.filter(({ failure }) => !failure));
  return applied;
}

/** Call it once the files are rendered, when lines are known. */
export function toControlResult({ control, dirs, written, failure }: AppliedControl): ControlResult {
  const result = { control: control.id, fixes: [], missingParams: [], verdict: null, inputs: [] };
  if (failure)
    return { ...result, outcome: 'failed', changes: [], appliesIn: [failure.dir], message: failure.message };
  const changes = written.map((check) => ({
    file: check.block.file,
    address: check.address,
    line: lineOf(check),
    action: check.block.block.type === 'check' ? 'added a warning' : 'added a precondition',
  }));
  const outcome = changes.length > 0 ? 'enforced' : dirs.size > 0 ? 'already_satisfied' : 'not_applicable';
  return { ...result, outcome, changes, appliesIn: [...dirs].sort() };
}

function planControl(
  control: ControlDefinition,
  views: readonly ModuleView[],
  { rules, controlsUrl, controlSettings, fixed }: ControlsRequest,
  warn: (warning: Warning) => void,
): AppliedControl {
  const settings = controlSettings?.get(control.id) ?? {};
  const { mode = 'block' } = settings;
  const applied: AppliedControl = { control, mode, dirs: new Set(), checks: [], written: [] };
  const placed = new Map<TopBlock, { module: ModuleView; conditions: Set<string> }>();

  function place(planned: PlannedCheck, subject: string, module: ModuleView): void {
    const { resource, requirement } = planned;
    const condition = toCode(planned.condition);
    const earlier = placed.get(resource.target.base) ?? { module, conditions: new Set<string>() };
    if (earlier.conditions.has(oneLine(condition))) return;
    if (earlier.module !== module) {
      throw new EditError(
        'Terraform and OpenTofu read different settings for it, and one check cannot serve both',
      );
    }
    placed.set(resource.target.base, { module, conditions: earlier.conditions.add(oneLine(condition)) });
    if (planned.condition === true) return;
    const message = failureMessage(
      control,
      { module, address: resource.address, subject, requirement },
      controlsUrl,
    );
    applied.checks.push({ resource, module, mode, condition, message });
    const why = whyUnsatisfiable(condition, resource, module);
    if (why !== undefined) warn(unsatisfiable(applied, planned, why));
  }

  for (const module of views) {
    for (const check of control.checks) {
      for (const resource of check.resource.flatMap((type) => module.resources(type))) {
        applied.dirs.add(module.dir);
        if (fixed.isCertain(check, resource)) continue;
        try {
          for (const planned of planChecks(check, resource, module, settings))
            place(planned, resource.address, module);
        } catch (error) {
          return { ...applied, failure: failureOf(control, { resource, module }, error) };
        }
      }
    }
    if (applied.dirs.has(module.dir)) ignoredAttributeWarnings(control, module, rules).forEach(warn);
  }
  applied.checks.push(...fixed.liveWarnings(control));
  return applied;
}

/** A resource's checks are written together, so that they can share their parts. */
function writeAll(controls: readonly AppliedControl[]): void {
  const byResource = new Map<
    TopBlock,
    { site: SitedCheck; checks: (SitedCheck & { owner: AppliedControl })[] }
  >();
  for (const owner of controls) {
    for (const check of owner.checks) {
      const entry = byResource.get(check.resource.target.base) ?? { site: check, checks: [] };
      entry.checks.push({ ...check, owner });
      byResource.set(check.resource.target.base, entry);
    }
  }
  for (const { site, checks } of byResource.values()) {
    try {
      writeChecks(site.resource, site.module, checks).forEach((place, i) => {
        if (place) checks[i]?.owner.written.push({ ...place, address: site.resource.address });
      });
    } catch (error) {
      for (const { owner } of checks) owner.failure = failureOf(owner.control, site, error);
    }
  }
}

function failureOf(
  control: ControlDefinition,
  { resource, module }: Pick<SitedCheck, 'resource' | 'module'>,
  error: unknown,
) {
  const message = `Control '${control.id}' cannot check ${resource.address} in ${resource.target.base.file}: ${reasonOf(error)}. Change the module, or ask for a waiver.`;
  return { dir: module.dir, message };
}

function reasonOf(error: unknown): string {
  if (error instanceof EditError) return error.message;
  // The module's expressions parsed; with a check around them they can pass the nesting limit, or the stack's.
  if (error instanceof HclSyntaxError || error instanceof RangeError)
    return 'its expressions are nested too deeply';
  throw error;
}

function unsatisfiable({ control, mode }: AppliedControl, { resource }: PlannedCheck, why: string): Warning {
  return {
    code: 'control_unsatisfiable',
    message: `Control '${control.id}' ${mode === 'warn' ? 'warns in' : 'fails'} every plan that creates ${resource.address} (${resource.target.base.file}): ${control.problem}, and ${why}. Ask for a waiver, or add a rule that sets it.`,
  };
}
