import { ProblemError } from '../core';
import type { PolicyView } from './read-policy';

/** An organization's whole policy is held in each API process's memory. */
const LIMITS = { rulesets: 500, 'own rules': 200, 'own controls': 200, 'open waivers': 2000, teams: 500 };
const MAX_POLICY_MIB = 4;

export function assertRoomFor(what: keyof typeof LIMITS, held: number): void {
  if (held < LIMITS[what]) return;
  throw new ProblemError(409, `An organization is limited to ${LIMITS[what]} ${what}. Remove one first.`);
}

export const sizeOf = ({ baseline, library, rulesets, waivers }: PolicyView): number =>
  JSON.stringify([baseline, [...library.ownRules], [...(library.ownControls ?? [])], [...rulesets], waivers])
    .length;

/** A change that makes room is never refused. */
export function assertFits(before: PolicyView, after: PolicyView): void {
  if (sizeOf(after) <= Math.max(MAX_POLICY_MIB * 2 ** 20, sizeOf(before))) return;
  throw new ProblemError(
    409,
    `An organization's Baseline, rulesets, own rules, own controls and waivers are limited to ${MAX_POLICY_MIB} MiB together. Remove some first.`,
  );
}
