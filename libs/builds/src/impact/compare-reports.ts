import { type BuildReport, type FileDiff, type ImpactItem, readDiffHeader } from '@forkless/model';
import { diffBetween } from './diff-between';

type Difference = Pick<ImpactItem, 'outcomes' | 'files' | 'message'>;
type Report = Pick<BuildReport, 'outcomes' | 'files' | 'vendored'>;

const NOTHING: Report = { outcomes: {}, files: [], vendored: [] };

function differing<Value>(before: Map<string, Value>, after: Map<string, Value>): string[] {
  const keys = new Set([...before.keys(), ...after.keys()]);
  return [...keys].filter((key) => before.get(key) !== after.get(key)).sort();
}

/** The vendored modules that the two builds hold in different versions. */
function movedModules(before: Report, after: Report) {
  return after.vendored.flatMap(({ module, path, version: to }) => {
    const from = before.vendored.find((other) => other.path === path)?.version ?? to;
    return from === to ? [] : { module, path, from, to };
  });
}

/** Diffs against the same upstream file are equal if the files are. A moved module's have no such file in common. */
function differingFiles(before: Report, after: Report) {
  const filesOf = (report: Report) => new Map(report.files.map((file) => [file.path, file]));
  const contentsOf = (report: Report) =>
    new Map(
      report.files.map(({ path, unified, sha256, executable }) => [
        path,
        `${sha256} ${executable} ${unified}`,
      ]),
    );
  const [was, will] = [filesOf(before), filesOf(after)];
  const moved = movedModules(before, after);
  return differing(contentsOf(before), contentsOf(after))
    .filter((path) => !moved.some((module) => path.startsWith(`${module.path}/`)))
    .map((path) => ({ path, was: was.get(path), will: will.get(path) }));
}

/** Whether the file will be executable, where that changes. Each diff says so only against the upstream. */
function executableAfter(was: FileDiff | undefined, will: FileDiff | undefined): boolean | undefined {
  const isGone = will ? readDiffHeader(will.unified).isRemoved : readDiffHeader(was?.unified ?? '').isAdded;
  return isGone || was?.executable === will?.executable ? undefined : (will?.executable ?? !was?.executable);
}

/** A control that goes from a warning to a block, or gains a fix, does something else under the same outcome. */
function labelOf({ outcome, mode, fixes = [] }: Report['outcomes'][string]): string {
  if (outcome !== 'enforced') return outcome;
  return `${fixes.length > 0 ? 'fixed_and_' : ''}${mode === 'warn' ? 'warns' : outcome}`;
}

/** Without `before`, the comparison is with the upstream. */
export function compareReports(before: Report | undefined = NOTHING, after: Report): Difference {
  const outcomesOf = (report: Report) =>
    new Map(
      Object.entries(report.outcomes)
        .filter(([, { outcome }]) => outcome !== 'not_applicable')
        .map(([id, result]) => [id, labelOf(result)]),
    );
  const [was, will] = [outcomesOf(before), outcomesOf(after)];
  const moves = movedModules(before, after).map(
    ({ module, from, to }) => `The nested module ${module} would go from ${from} to ${to}.`,
  );
  return {
    outcomes: differing(was, will).map((id) => ({
      id,
      before: was.get(id) ?? null,
      after: will.get(id) ?? null,
    })),
    files: differingFiles(before, after).map(({ path }) => path),
    message: moves.join(' ') || null,
  };
}

/** The diff of each file that `compareReports` lists. */
export const diffReports = (before: Report | undefined = NOTHING, after: Report) =>
  differingFiles(before, after).map(({ path, was, will }) => ({
    path,
    unified: diffBetween(path, was?.unified ?? '', will?.unified ?? ''),
    executable: executableAfter(was, will),
  }));
