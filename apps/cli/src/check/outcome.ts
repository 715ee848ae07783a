import type { Incompleteness, Plan } from '@forkless/engine/plans';
import { type PolicyControl, someOf } from '@forkless/model';
import { count } from '../terminal/text';
import type { CheckPolicy } from './policy';
import type { CheckResult } from './results';

export const problemTitles = {
  incomplete_plan: 'The plan is incomplete',
  control_not_judged: 'A control was not judged',
} as const;

/** Why the run cannot pass, whatever its results. */
export interface Problem {
  readonly code: keyof typeof problemTitles;
  readonly message: string;
}

/** The whole answer, as `--json` prints it. The other formats lay out the same facts. */
export type Outcome = ReturnType<typeof outcomeOf>;

const INCOMPLETE: Record<Incompleteness, string> = {
  errored:
    'planning ended with an error, so what failed or depends on it may be missing. Mend the error, and plan again.',
  targeted: 'it covers only part of the configuration. Plan again without -target or -exclude.',
  deferred: 'some changes were put off until a later plan. Check that plan too.',
};

const mayBlock = ({ mode, layers }: PolicyControl): boolean =>
  mode !== 'warn' ||
  [...(layers?.baseline ?? []), ...(layers?.caller ?? [])].some((step) => step.mode === 'block');

export const notJudged = (controls: readonly PolicyControl[]): string =>
  `This version of forkless cannot judge ${someOf(
    controls.map(({ id }) => id),
    10,
  )}. Upgrade it to the server's version.`;

export function outcomeOf(
  plan: Plan,
  policy: CheckPolicy,
  results: readonly CheckResult[],
  { failOnUnknown = false, gap }: { failOnUnknown?: boolean; gap?: string | undefined },
) {
  const summary = { pass: 0, fail: 0, unknown: 0, waived: 0, blocking: 0, declared: 0 };
  for (const { status, mode, declared } of results) {
    summary[status]++;
    if (mode === 'block' && (status === 'fail' || (status === 'unknown' && failOnUnknown)))
      summary.blocking++;
    if (declared) summary.declared++;
  }
  const problems = plan.incomplete.map((why): Problem => ({
    code: 'incomplete_plan',
    message: `The plan is incomplete: ${INCOMPLETE[why]}`,
  }));
  const { baseline, snapshot, frameworks, controls, missing } = policy;
  const isGrave = missing.some(mayBlock);
  if (isGrave) problems.push({ code: 'control_not_judged', message: notJudged(missing) });
  const notes = [
    missing.length > 0 && !isGrave && notJudged(missing),
    summary.declared > 0 &&
      `For ${count(summary.declared, 'result')} that passed, a companion is declared to exist elsewhere. Nothing checks that it does.`,
    gap,
  ];
  return {
    ok: summary.blocking === 0 && problems.length === 0,
    kind: plan.kind,
    incomplete: plan.incomplete,
    resources: plan.resources.length,
    policy: { baseline, snapshot, frameworks, controls: controls.length },
    not_judged: missing.map(({ id }) => id),
    problems,
    notes: notes.filter((note) => typeof note === 'string'),
    summary,
    results,
  };
}
