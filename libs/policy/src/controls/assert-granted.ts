import { someOf, type PolicyControl } from '@forkless/model';
import type { ControlChoice } from '../model';
import { PolicyRefusal } from '../refusal';

/**
 * Refuses what a caller asks against the Baseline. `mode=warn` stands if it makes some control warn, and the
 * build then names those that still block. A ruleset is never refused, since Enforce would break all its users.
 */
export function assertGranted(
  choice: ControlChoice,
  controls: readonly PolicyControl[],
  withoutMode: () => readonly Pick<PolicyControl, 'id' | 'mode'>[],
): void {
  const applied = controls.filter(({ leftOut }) => !leftOut);
  const kept = (what: 'mode' | 'fix' | 'params') =>
    applied.filter(({ overruled }) => overruled?.includes(what)).map(({ id }) => id);

  if (choice.fix === false && kept('fix').length > 0) {
    const message = `The Baseline fixes ${someOf(kept('fix'))}, and a source cannot switch that off. Take fix=false out, or ask an admin for an override in the Baseline.`;
    throw new PolicyRefusal('not_allowed', message, 'fix');
  }
  const replaced = kept('params').filter((id) => Object.hasOwn(choice.params ?? {}, id));
  if (replaced.length > 0) {
    const message = `The Baseline decides these parameters of ${someOf(replaced)}. Take them out, or ask an admin to change the Baseline.`;
    throw new PolicyRefusal('not_allowed', message, 'params');
  }
  if (choice.mode !== 'warn' || kept('mode').length === 0) return;
  const blocking = new Set(withoutMode().flatMap(({ id, mode }) => (mode ? [] : id)));
  if (applied.some(({ id, mode }) => mode === 'warn' && blocking.has(id))) return;
  const message = `The Baseline blocks on ${someOf(kept('mode'))}, so mode=warn would change nothing. Take it out, or ask an admin for a waiver or for an override in the Baseline.`;
  throw new PolicyRefusal('not_allowed', message, 'mode');
}
