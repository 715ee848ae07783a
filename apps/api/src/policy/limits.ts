import { ProblemError } from '../core';

/** An organization's whole policy is held in each API process's memory. */
const LIMITS = { rulesets: 500, 'own rules': 200, 'open waivers': 2000 };

export function assertRoomFor(what: keyof typeof LIMITS, held: number): void {
  if (held < LIMITS[what]) return;
  throw new ProblemError(409, `An organization is limited to ${LIMITS[what]} ${what}. Remove one first.`);
}
