import type { Prisma } from '@forkless/db';
import { ProblemError } from '../core';
import type { PolicyView } from './read-policy';

/** An organization's whole policy is held in each API process's memory. */
const LIMITS = { rulesets: 500, 'own rules': 200, 'own controls': 200, 'open waivers': 2000, teams: 500 };
const MAX_POLICY_MIB = 16;
/** Comments count here. All of it must fit in the body of one push. */
const MAX_TEXT_MIB = 24;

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

/** The bytes of YAML in an organization's own rules and controls. */
export async function storedTextSize(tx: Prisma.TransactionClient, organizationId: string): Promise<number> {
  const [row] = await tx.$queryRaw<{ bytes: number | null }[]>`
    SELECT sum(octet_length(yaml))::int AS bytes FROM "OrganizationRule" WHERE "organizationId" = ${organizationId}::uuid`;
  return row?.bytes ?? 0;
}

export function assertTextFits(bytesBefore: number, bytesAfter: number): void {
  if (bytesAfter <= Math.max(MAX_TEXT_MIB * 2 ** 20, bytesBefore)) return;
  throw new ProblemError(
    409,
    `The YAML of an organization's own rules and controls is limited to ${MAX_TEXT_MIB} MiB together. Remove some first.`,
  );
}
