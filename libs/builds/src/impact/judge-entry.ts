import { type ImpactItem, sortVersions } from '@forkless/model';
import { compareFixes } from './compare-fixes';
import { compareReports } from './compare-reports';
import { type ImpactEntry, servedReport, type Sides } from './impact-entry';

/** What the draft would do to an entry whose builds have ended. */
export function judgeEntry({ item, refusal }: ImpactEntry, { before, after }: Sides): ImpactItem {
  const isRefusedToday = !before || before.error?.passing === false;
  const message = refusal ?? after?.error?.message;
  if (message && isRefusedToday && !after?.error?.passing)
    return { ...item, status: 'already_refused', message };
  if (refusal) return { ...item, status: 'refused', message: refusal };
  if (before?.error?.passing) {
    return {
      ...item,
      status: 'failed',
      message: `It cannot be compared with today's. ${before.error.message}`,
    };
  }

  const { version, next_version: next } = item;
  const difference = after?.report && compareReports(servedReport(before), after.report);
  const effects = message ? undefined : compareFixes(servedReport(before), after?.report);
  // Two releases have no upstream file in common to compare by.
  const compared = {
    ...item,
    ...(effects && { fix_effects: effects }),
    ...(next ? { outcomes: difference?.outcomes ?? [] } : difference),
  };
  if (message) return { ...compared, status: 'failed', message };
  if (next) {
    return {
      ...compared,
      status: sortVersions([version, next])[0] === version ? 'downgraded' : 'upgraded',
      message: `The draft does not allow ${version}. A call with no version, or with a range that fits, gets ${next} without a warning. A call that needs ${version} fails.`,
    };
  }
  if (isRefusedToday)
    return { ...compared, status: 'changed', message: 'It is refused today, and would be served.' };
  return { ...compared, status: compared.files.length > 0 || compared.message ? 'changed' : 'unchanged' };
}
