import type { ControlResult, Warning } from '../model/outcomes';
import type { PatchRequest } from '../model/patch';
import type { ModuleDir } from '../module/module-dir';
import type { TopBlock } from '../module/top-block';
import { worstOf } from './advice/advise';
import { controlResourceTypes } from './control-definition';
import { entrancesFrom } from './entrances';
import type { AppliedFixes } from './fix/apply-fixes';
import { ModuleView } from './module-view';
import { failureOf, planControl, type PlannedControl, type SitedCheck } from './plan-control';
import { lineOf, writeChecks } from './write/write-checks';

interface ControlsRequest extends Omit<PatchRequest, 'files'> {
  /** As the rules left them. */
  readonly modules: readonly ModuleDir[];
  readonly fixed: AppliedFixes;
}

/** Adds each control's checks to the resources that it is about. */
export function applyControls(request: ControlsRequest, warn: (warning: Warning) => void): PlannedControl[] {
  if (!request.controls?.length) return [];
  const types = new Set(request.controls.flatMap(controlResourceTypes));
  const applies = request.modules.some((module) =>
    module.ofKind('resource').some(({ type }) => types.has(type)),
  );
  const entrances = entrancesFrom(applies ? (request.callers ?? []) : [], request.schemas);
  const views = ModuleView.of(request.modules, entrances);
  const planned = request.controls
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map((control) => planControl(control, views, request, warn));
  writeAll(planned.filter(({ failure }) => !failure));
  return planned;
}

/** A resource's checks are written together, so that they can share their parts. */
function writeAll(controls: readonly PlannedControl[]): void {
  const byResource = new Map<TopBlock, { site: SitedCheck; checks: SitedCheck[] }>();
  for (const check of controls.flatMap(({ checks }) => checks)) {
    const { base } = check.resource.target;
    const entry = byResource.get(base) ?? { site: check, checks: [] };
    entry.checks.push(check);
    byResource.set(base, entry);
  }
  for (const { site, checks } of byResource.values()) {
    try {
      const places = writeChecks(site.resource, site.module, checks);
      checks.forEach((check, i) => (check.written = places[i]));
    } catch (error) {
      for (const planned of controls.filter((each) => each.checks.some((check) => checks.includes(check))))
        planned.failure = failureOf(planned.control, site, error);
    }
  }
}

/** Call it once the files are rendered, when lines are known. */
export function toControlResult(planned: PlannedControl): ControlResult {
  const { control, modules, checks, failure } = planned;
  const declaredIn = dirsOf(planned.declaredIn);
  const result = { control: control.id, fixes: [], missingParams: [], declaredIn, ...outlookOf(planned) };
  if (failure)
    return { ...result, outcome: 'failed', changes: [], appliesIn: [failure.dir], message: failure.message };
  const changes = checks.flatMap(({ written, mode, resource: { address } }) => {
    const action = mode === 'warn' ? 'added a warning' : 'added a precondition';
    return written ? [{ file: written.block.file, address, line: lineOf(written), action }] : [];
  });
  const checked = changes.length > 0 ? 'enforced' : modules.size > 0 ? 'already_satisfied' : 'not_applicable';
  return {
    ...result,
    outcome: declaredIn.length > 0 ? 'declared' : checked,
    changes,
    appliesIn: dirsOf(modules),
  };
}

const dirsOf = (modules: ReadonlySet<ModuleView>): string[] =>
  [...new Set([...modules].map(({ dir }) => dir))].sort();

/** It speaks of a call of the root module. Submodules that the root does not call count where nothing else does. */
function outlookOf({
  modules,
  checks,
  declaredIn,
  failure,
}: PlannedControl): Pick<ControlResult, 'verdict' | 'inputs'> {
  if (failure || modules.size === 0) return { verdict: null, inputs: [] };
  const isReached = ({ dir, callers, isNested }: ModuleView): boolean =>
    callers.length > 0 || (dir === '.' && !isNested);
  const counts = [...modules].some(isReached) ? isReached : () => true;
  const counted = checks.filter(({ module }) => counts(module));
  const atBest = [...declaredIn].some(counts) ? 'declared' : 'satisfied';
  const verdict = worstOf([...counted.map(({ advice }) => advice.verdict), atBest]) ?? atBest;
  const worst = counted.filter(({ advice }) => advice.verdict === verdict);
  const inputs = worst.flatMap(({ advice, module }) =>
    advice.inputs.map((name) => (isReached(module) ? name : `${name} (of ${module.dir})`)),
  );
  return { verdict, inputs: [...new Set(inputs)] };
}
