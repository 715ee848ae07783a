import { HclSyntaxError } from '@forkless/hcl';
import { EditError } from '../errors';
import type { Warning } from '../model/outcomes';
import type { PatchRequest } from '../model/patch';
import type { TopBlock } from '../module/top-block';
import { advise } from './advice/advise';
import { elsewhereSentence, failureMessage, type CheckSite } from './advice/failure-message';
import { toCode } from './code/code';
import { oneLine } from './code/one-line';
import type { ControlDefinition } from './control-definition';
import type { ControlMode } from './control-settings';
import { controlsUrlOf } from './controls-url';
import type { AppliedFixes } from './fix/apply-fixes';
import { ignoredAttributeWarnings } from './ignored-attributes';
import type { ModuleView } from './module-view';
import { planChecks, type PlannedCheck } from './plan-checks';
import type { Check, WrittenCheck } from './write/write-checks';

export interface SitedCheck extends Check, CheckSite {
  /** Set once it is written, unless it was there already. */
  written?: WrittenCheck | undefined;
}

/** All the checks that one control needs in a package. */
export interface PlannedControl {
  readonly control: ControlDefinition;
  readonly mode: ControlMode;
  /** The modules that hold a resource which it is about. */
  readonly modules: Set<ModuleView>;
  readonly checks: SitedCheck[];
  /** The modules in which it relies on a companion that is declared to exist elsewhere. */
  readonly declaredIn: Set<ModuleView>;
  failure?: { readonly dir: string; readonly message: string };
}

export function planControl(
  control: ControlDefinition,
  views: readonly ModuleView[],
  { rules, controlSettings, fixed, ...links }: Omit<PatchRequest, 'files'> & { readonly fixed: AppliedFixes },
  warn: (warning: Warning) => void,
): PlannedControl {
  const settings = controlSettings?.get(control.id) ?? {};
  const { mode = 'block' } = settings;
  const planned: PlannedControl = { control, mode, modules: new Set(), checks: [], declaredIn: new Set() };
  const placed = new Map<TopBlock, { module: ModuleView; conditions: Set<string> }>();

  function place(check: PlannedCheck, subject: string, module: ModuleView): void {
    const { resource, unseen } = check;
    if (check.isDeclared) planned.declaredIn.add(module);
    const condition = toCode(check.condition);
    const earlier = placed.get(resource.target.base) ?? { module, conditions: new Set<string>() };
    if (earlier.conditions.has(oneLine(condition))) return;
    if (earlier.module !== module)
      throw new EditError(
        'Terraform and OpenTofu read different settings for it, and one check cannot serve both',
      );
    placed.set(resource.target.base, { module, conditions: earlier.conditions.add(oneLine(condition)) });
    if (check.condition === true) return;
    const site = { resource, module, unseen, advice: advise(check, subject, module) };
    planned.checks.push({
      ...site,
      mode,
      condition,
      message: failureMessage(control, settings, site, controlsUrlOf(control.id, links)),
    });
    if (site.advice.deadEnd) warn(unsatisfiable(planned, site));
  }

  for (const module of views) {
    for (const check of control.checks) {
      for (const resource of check.resource.flatMap((type) => module.resources(type))) {
        planned.modules.add(module);
        if (fixed.isCertain(check, resource)) continue;
        try {
          for (const each of planChecks(check, resource, module, settings))
            place(each, resource.address, module);
        } catch (error) {
          return { ...planned, failure: failureOf(control, { resource, module }, error) };
        }
      }
    }
    if (planned.modules.has(module)) ignoredAttributeWarnings(control, module, rules, fixed).forEach(warn);
  }
  planned.checks.push(...fixed.liveWarnings(control));
  return planned;
}

export function failureOf(
  control: ControlDefinition,
  { resource, module }: Omit<CheckSite, 'advice'>,
  error: unknown,
): NonNullable<PlannedControl['failure']> {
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

function unsatisfiable({ control, mode }: PlannedControl, { resource, advice, unseen }: CheckSite): Warning {
  return {
    code: 'control_unsatisfiable',
    message: `Control '${control.id}' ${mode === 'warn' ? 'warns in' : 'fails'} every plan that creates ${resource.address} (${resource.target.base.file}): ${control.problem}, and ${advice.deadEnd}. Ask for a waiver, or add a rule that sets it.${unseen?.length ? ` ${elsewhereSentence(unseen)}` : ''}`,
  };
}
