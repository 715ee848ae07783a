import type { ControlOverride } from '@forkless/model';
import { covers } from '../library';

/** Whether an override switches something on or off. Undefined where it says nothing of it. */
export type Switch = (override: ControlOverride) => boolean | undefined;

const known = new WeakMap<ControlOverride, WeakMap<ControlOverride, boolean>>();

/** Whether `outer` reaches every module and team that `inner` does. Each control asks of the same pairs. */
function contains(outer: ControlOverride, inner: ControlOverride): boolean {
  const answers = known.get(outer) ?? new WeakMap<ControlOverride, boolean>();
  const answer =
    answers.get(inner) ??
    (['modules', 'teams'] as const).every((kind) => {
      const globs = outer[kind];
      return !globs || (inner[kind]?.every((glob) => covers(globs, glob)) ?? false);
    });
  known.set(outer, answers.set(inner, answer));
  return answer;
}

/** Whether some caller may have the thing on under the overrides `from`, and off under `to`. */
export function endsSomewhere(
  from: readonly ControlOverride[],
  to: readonly ControlOverride[],
  isOn: Switch,
): boolean {
  const lastOffIn = (scope: ControlOverride) =>
    from.findLastIndex((off) => isOn(off) === false && contains(off, scope));
  const offs = to.flatMap((off, at) => (isOn(off) === false ? { at, earlier: lastOffIn(off) } : []));
  return from.some((on, index) => {
    if (!isOn(on) || lastOffIn(on) > index) return false;
    const kept = to.findLastIndex((other) => isOn(other) === true && contains(other, on));
    return kept === -1 || offs.some(({ at, earlier }) => at > kept && earlier < index);
  });
}
