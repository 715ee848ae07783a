import type { ClausePosture, PostureStatus, VerdictCounts } from '@forkless/contracts';
import { sumOf, type Totals } from '@forkless/evidence';
import type { HostedFramework } from '../policy/instance-catalog';
import { clausesOf } from './selection';

export const unjudgedWorkspaces = (totals: Totals, id: string): number =>
  totals.workspaces - (totals.controls.get(id)?.judged ?? 0);

/** Of some controls together. It is a pass only if something passes, and nothing is left open. */
export function postureOf(
  totals: Totals,
  ids: readonly string[],
): { status: PostureStatus; counts: VerdictCounts } {
  const counts = sumOf(ids.map((id) => totals.controls.get(id)));
  const holds: [PostureStatus, boolean][] = [
    ['no_control', ids.length === 0],
    ['fail', counts.fail > 0],
    ['unknown', counts.unknown > 0 || ids.some((id) => unjudgedWorkspaces(totals, id) > 0)],
    ['waived', counts.waived > 0],
    ['pass', counts.pass > 0],
  ];
  return { status: holds.find(([, is]) => is)?.[0] ?? 'no_resources', counts };
}

export const clausePostures = (totals: Totals, framework: HostedFramework): ClausePosture[] =>
  clausesOf(framework).map((clause) => ({
    ...clause,
    ...postureOf(totals, clause.controls),
    our_controls: clause.controls.filter((id) => Object.hasOwn(framework.twins, id)),
  }));
