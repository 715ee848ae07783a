import type { ImpactGroup, ImpactOutcomes, WorkspaceImpactReport } from '@forkless/contracts';
import { formatNumber, plural } from '../ui/format';

type Knowledge = Pick<WorkspaceImpactReport, 'workspaces' | 'quiet_days'> & {
  silent_callers: { total: number };
};

/** The worst first. */
export const OUTCOME_WORDS = {
  blocks_plan: 'blocked at plan',
  blocks_check: 'blocked by forkless check',
  warns: 'warned',
  unknown: 'unknown',
  fixed: 'fixed',
  waived: 'waived',
} satisfies Record<keyof ImpactOutcomes, string>;

interface Gap {
  /** Absent: it is about tokens. */
  group?: ImpactGroup;
  subject: string;
  words: string;
}

/** Each reason that more may fail than the verdicts tell. */
export function gapsOf({ workspaces, quiet_days, silent_callers: callers }: Knowledge): Gap[] {
  const reasons = [
    ['unjudged', "did not judge all of the draft's controls"],
    ['unknown', 'had unknown verdicts, which may yet fail'],
    ['incomplete', 'last uploaded an incomplete plan'],
    ['quiet', `had no run in the last ${plural(quiet_days, 'day')}`],
  ] as const;
  const gaps: Gap[] = reasons
    .filter(([group]) => workspaces[group] > 0)
    .map(([group, words]) => ({ group, subject: plural(workspaces[group], 'workspace'), words }));
  if (callers.total === 0) return gaps;
  return [
    ...gaps,
    { subject: plural(callers.total, 'token'), words: 'downloaded modules, and uploaded nothing' },
  ];
}

/** It is never good news: a workspace that has not uploaded cannot even be counted. */
export function answerOf(report: Knowledge) {
  const { total, newly_blocked: newly, unjudged } = report.workspaces;
  if (newly > 0) {
    const title = `${formatNumber(newly)} of ${plural(total, 'workspace')} would be newly blocked`;
    return { tone: 'bad', title } as const;
  }
  if (unjudged === total) return { tone: 'warn', title: 'Who would fail is not known' } as const;
  const found = `The verdicts of ${plural(total, 'workspace')} show no new block`;
  return gapsOf(report).length > 0
    ? ({ tone: 'warn', title: `${found}, but they leave gaps` } as const)
    : ({ tone: 'info', title: found } as const);
}
