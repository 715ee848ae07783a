import type { BuildReport } from '@forkless/model';
import type { ImpactItem } from '@forkless/model';

type Difference = Pick<ImpactItem, 'outcomes' | 'files'>;
type Report = Pick<BuildReport, 'outcomes' | 'files'>;

const NOTHING: Report = { outcomes: {}, files: [] };

function differing<Value>(before: Map<string, Value>, after: Map<string, Value>): string[] {
  const keys = new Set([...before.keys(), ...after.keys()]);
  return [...keys].filter((key) => before.get(key) !== after.get(key)).sort();
}

/** Both diffs are against the same upstream files, so equal diffs mean equal files. */
export function compareReports(before: Report = NOTHING, after: Report = NOTHING): Difference {
  const outcomesOf = (report: Report) =>
    new Map(
      Object.entries(report.outcomes)
        .filter(([, { outcome }]) => outcome !== 'not_applicable')
        .map(([id, { outcome }]) => [id, outcome]),
    );
  const filesOf = (report: Report) => new Map(report.files.map(({ path, unified }) => [path, unified]));
  const [was, will] = [outcomesOf(before), outcomesOf(after)];
  return {
    outcomes: differing(was, will).map((id) => ({
      id,
      before: was.get(id) ?? null,
      after: will.get(id) ?? null,
    })),
    files: differing(filesOf(before), filesOf(after)),
  };
}
