import { QUIET_DAYS, type VerdictStatus } from '@forkless/contracts';
import { type Verdicts, verdictsOn } from '@forkless/evidence';
import { quietBefore } from '../days';
import { type Period, type Run, timeText } from './period';

/** The first and the last run of the period after which something held. */
export interface Span {
  readonly first: Run;
  readonly last: Run;
}

/** Of one resource and one control. */
export interface VerdictHistory {
  /** At the period's end. Undefined: it has none any more, as when the resource is gone. */
  status: VerdictStatus | undefined;
  /** When it was anything but a pass. */
  readonly spans: Partial<Record<VerdictStatus, Span>>;
}

export interface WorkspaceHistory {
  /** Undefined: nothing is known of it by the period's end. */
  readonly end: { readonly run: Run; readonly standing: Verdicts } | undefined;
  readonly runs: number;
  /** By address, and then by control. */
  readonly verdicts: ReadonlyMap<string, ReadonlyMap<string, VerdictHistory>>;
  readonly gaps: string[];
}

type Histories = Map<string, Map<string, VerdictHistory>>;

/** Of verdicts that stand no longer, a pass is not kept: so resources that come and go do not add up. */
function note(histories: Histories, { resources }: Verdicts, span: Span, isEnd: boolean): void {
  for (const resource of resources) {
    for (const [id, status] of verdictsOn(resource)) {
      if (status === 'pass' && !isEnd) continue;
      const byControl = histories.get(resource.address) ?? new Map<string, VerdictHistory>();
      const history: VerdictHistory = byControl.get(id) ?? { status: undefined, spans: {} };
      if (isEnd) history.status = status;
      if (status !== 'pass')
        history.spans[status] = { first: history.spans[status]?.first ?? span.first, last: span.last };
      histories.set(resource.address, byControl.set(id, history));
    }
  }
}

export async function historyOf(
  standings: AsyncIterable<{ run: Run; standing: Verdicts }>,
  { since, until }: Period,
  controls: ReadonlySet<string>,
): Promise<WorkspaceHistory> {
  const verdicts: Histories = new Map();
  const gaps: string[] = [];
  const unjudged = new Set<string>();
  let [runs, incomplete] = [0, 0];
  let stretch: (Span & { standing: Verdicts }) | undefined;
  const noteSilence = (from: Date, to: Date) => {
    if (from < quietBefore(to))
      gaps.push(
        `No upload from ${timeText(from)} to ${timeText(to)}, which is more than ${QUIET_DAYS} days.`,
      );
  };

  for await (const { run, standing } of standings) {
    if (stretch) noteSilence(stretch.last.checkedAt, run.checkedAt);
    else if (run.checkedAt > since) gaps.push(`Nothing is known of it before ${timeText(run.checkedAt)}.`);
    if (run.checkedAt >= since) runs++;
    if (run.checkedAt >= since && run.incomplete.length > 0) incomplete++;
    if (stretch?.standing === standing) {
      stretch = { ...stretch, last: run };
      continue;
    }
    if (stretch) note(verdicts, stretch.standing, stretch, false);
    stretch = { first: run, last: run, standing };
    const judged = new Set(standing.controls);
    for (const id of controls) if (!judged.has(id)) unjudged.add(id);
  }
  if (!stretch) return { end: undefined, runs, verdicts, gaps: ['No upload by the end of the period.'] };

  const { last, standing } = stretch;
  note(verdicts, standing, stretch, true);
  if (runs === 0) gaps.push('No upload in the period: its verdicts are from an earlier run.');
  noteSilence(last.checkedAt, until);
  if (incomplete > 0) gaps.push(`Incomplete plans: ${incomplete} of its ${runs} in the period.`);
  if (last.incomplete.length > 0) {
    gaps.push(
      `Its last plan was incomplete (${last.incomplete.join(', ')}), so resources may be missing, and verdicts may be from earlier runs.`,
    );
  }
  if (unjudged.size > 0) gaps.push(`Not judged in some or all of its runs: ${[...unjudged].join(', ')}.`);
  return { end: { run: last, standing }, runs, verdicts, gaps };
}
