import type { Place } from '@forkless/engine/plans';
import { count } from '../../terminal/text';
import type { Outcome } from '../outcome';
import type { CheckResult } from '../results';

export type Kind = 'block' | 'warn' | 'unknown' | 'waived';

/** The results that read alike, such as those of one block's instances. */
export interface Finding {
  readonly kind: Kind;
  readonly first: CheckResult;
  readonly addresses: string[];
}

const KINDS: readonly Kind[] = ['block', 'warn', 'unknown', 'waived'];
const SEVERITIES = ['critical', 'high', 'medium', 'low'];

const placeText = (place: Place | null | undefined): string => (place ? `${place.file}:${place.line}` : '');

/** All that did not pass, the gravest first. */
export function findingsOf({ results }: Outcome): Finding[] {
  const findings = new Map<string, Finding>();
  for (const result of results) {
    const { status, mode, control, location, change_at: changeAt, message, waiver } = result;
    if (status === 'pass') continue;
    const key = [status, mode, control, placeText(location), placeText(changeAt), waiver?.id, message].join(
      '\n',
    );
    const finding = findings.get(key) ?? {
      kind: status === 'fail' ? mode : status,
      first: result,
      addresses: [],
    };
    finding.addresses.push(result.address);
    findings.set(key, finding);
  }
  const rank = ({ kind, first }: Finding) =>
    KINDS.indexOf(kind) * SEVERITIES.length + SEVERITIES.indexOf(first.severity);
  return [...findings.values()].sort((a, b) => rank(a) - rank(b));
}

/** The place of a result, then the place to change if that is another. */
export function placesOf({ location, change_at: changeAt }: CheckResult): { at: string; change: string } {
  const [at, change] = [placeText(location), placeText(changeAt)];
  return { at, change: change === at ? '' : change };
}

export const explanationOf = ({ message, waiver }: CheckResult): string =>
  waiver
    ? `Waived until ${waiver.expires_at.slice(0, 10)}, by the waiver ${waiver.id}.`
    : (message ?? 'The plan does not know enough to decide this.').replace(/\s+/g, ' ');

export function headline({ ok, summary, problems, results, kind }: Outcome): string {
  if (problems.length > 0 && summary.blocking === 0) return 'Incomplete: not everything was judged.';
  if (!ok) return `Failed: ${count(summary.blocking, 'blocking result')}.`;
  if (results.length === 0) return `Nothing was judged: no control is about any resource in this ${kind}.`;
  return summary.fail + summary.unknown > 0 ? 'No blocking control fails.' : 'Passed.';
}

export function totals({ summary, policy, resources, kind }: Outcome): string {
  const { pass, fail, unknown, waived } = summary;
  const baseline =
    policy.baseline === 'draft' ? 'the draft' : policy.snapshot && `Baseline ${policy.snapshot}`;
  const sources = [baseline || [], policy.frameworks].flat().join(', ');
  const under = `${count(policy.controls, 'control')}${sources && ` (${sources})`}`;
  return `${fail} failed, ${unknown} unknown, ${waived} waived and ${pass} passed, in a ${kind} of ${count(resources, 'resource')} under ${under}.`;
}
