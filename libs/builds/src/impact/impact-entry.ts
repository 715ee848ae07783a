import type { Database, ImpactReport } from '@forkless/db';
import type { BuildError, BuildReport, ImpactItem } from '@forkless/model';
import { findBuild, readReport } from '../build-state';
import { diffReports } from './compare-reports';

/** One line of an impact report, as it is stored. `item.preview_id` is its build under the draft. */
export interface ImpactEntry {
  readonly item: ImpactItem;
  /** Its build under the Enforced Baseline. Null if that refuses it. */
  readonly beforeId: string | null;
  /** Why the draft refuses it. */
  readonly refusal?: string;
}

interface Ended {
  readonly error: Pick<BuildError, 'message' | 'passing'> | null;
  readonly report?: BuildReport;
}

/** An entry's two builds. One that policy refuses is absent. */
export interface Sides {
  readonly before?: Ended;
  readonly after?: Ended;
}

const CLEANED_UP = { message: 'Its build was cleaned up. Run the report again.', passing: true };

export const entriesOf = ({ subjects }: ImpactReport): ImpactEntry[] => subjects as unknown as ImpactEntry[];

export async function sidesOf(db: Database, organizationId: string, entry: ImpactEntry): Promise<Sides> {
  async function ended(id: string | null): Promise<Ended | undefined> {
    if (!id) return undefined;
    const build = await findBuild(db, organizationId, id);
    return { error: build ? build.error : CLEANED_UP, report: await readReport(db, organizationId, id) };
  }
  return { before: await ended(entry.beforeId), after: await ended(entry.item.preview_id) };
}

/** A failed build has a report too, but nobody gets its files. */
export const servedReport = (side: Ended | undefined): BuildReport | undefined =>
  side?.error ? undefined : side?.report;

/** From what is served today to what the draft serves. Undefined when one of the builds is gone. */
export async function diffEntry(db: Database, organizationId: string, entry: ImpactEntry) {
  if (entry.item.files.length === 0) return [];
  const { before, after } = await sidesOf(db, organizationId, entry);
  if (!after?.report || before?.error === CLEANED_UP) return undefined;
  return diffReports(servedReport(before), after.report);
}
