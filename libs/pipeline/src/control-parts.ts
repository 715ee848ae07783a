import { posix } from 'node:path';
import { type ControlResult, type Fix, VERDICTS_WORST_FIRST } from '@forkless/engine';
import type { ControlDetail, PolicyControl } from '@forkless/model';
import { fixDiff } from './file-diff';
import type { MergedPackage } from './vendoring/merge-packages';
import type { PackageNode } from './vendoring/package-node';

/** What a control did in one package, with paths as they are served. */
export interface ControlPart extends Pick<
  ControlResult,
  'appliesIn' | 'declaredIn' | 'verdict' | 'inputs' | 'missingParams'
> {
  /** With the settings of that package. */
  readonly control: PolicyControl;
  readonly fixes: ControlDetail['fixes'];
}

/** Nothing where the control does not apply. `path` is where the package is served. */
export function partIn(node: PackageNode, path: string, id: string, merged: MergedPackage): ControlPart[] {
  const control = node.controls.find((other) => other.id === id);
  const result = node.patched.controls.find((other) => other.control === id);
  if (!control || !result?.appliesIn.length) return [];
  const place = (fix: Fix) => {
    const change = merged.place(node, fix);
    return {
      ...change,
      end_line: merged.place(node, { ...fix, line: fix.endLine }).line,
      new_only: fix.newOnly,
      undo: fix.undo,
      unified: fixDiff({ ...fix, ...change }),
    };
  };
  const { verdict, inputs, missingParams } = result;
  const served = (dirs: readonly string[]) => dirs.map((dir) => posix.join(path, dir));
  const [appliesIn, declaredIn] = [served(result.appliesIn), served(result.declaredIn)];
  return [{ control, appliesIn, declaredIn, verdict, inputs, missingParams, fixes: result.fixes.map(place) }];
}

/** The settings that stand for all parts: a check that only warns somewhere is not claimed to block. */
export function weakest(control: PolicyControl, parts: readonly ControlPart[]): PolicyControl {
  const warning = parts.filter((part) => part.control.mode === 'warn');
  const chosen = warning.find((part) => part.control.warnedBy !== 'joined') ?? warning[0] ?? parts[0];
  return chosen?.control ?? control;
}

export function detailOf(control: PolicyControl, parts: readonly ControlPart[]): ControlDetail {
  const ranked = VERDICTS_WORST_FIRST.flatMap((verdict) => parts.filter((part) => part.verdict === verdict));
  const fixes = parts.flatMap((part) => part.fixes);
  const missing = [...new Set(parts.flatMap(({ missingParams }) => missingParams))];
  return {
    mode: weakest(control, parts).mode ?? 'block',
    verdict: ranked[0]?.verdict ?? null,
    inputs: [...new Set(ranked.flatMap(({ inputs }) => inputs))],
    missing_params: missing,
    params: { ...(parts[0]?.control ?? control).params },
    cost: fixes.length + missing.length > 0 ? (control.remedy?.cost ?? null) : null,
    fixes,
  };
}
