import type { WaiverSettings } from '@forkless/contracts';
import type { Prisma, Waiver } from '@forkless/db';
import { type Principal, ProblemError, responsiblePersonId } from '../core';

type Tx = Prisma.TransactionClient;

const DAY_MS = 86_400_000;

const dayOf = (time: Date | number): string => new Date(time).toISOString().slice(0, 10);

export async function readWaiverSettings(db: Tx, id: string): Promise<WaiverSettings> {
  const { waiverSecondApprover, waiverMaxDays } = await db.organization.findUniqueOrThrow({ where: { id } });
  return {
    require_second_approver: waiverSecondApprover,
    max_days: waiverMaxDays,
    last_day: waiverMaxDays === null ? null : dayOf(Date.now() + waiverMaxDays * DAY_MS),
  };
}

/** The limit, as a sentence, if a waiver that ends then is past it. */
export function limitPassed({ max_days, last_day }: WaiverSettings, end: Date): string | undefined {
  if (last_day === null || dayOf(end) <= last_day) return undefined;
  return `This organization limits a waiver to ${max_days} ${max_days === 1 ? 'day' : 'days'}, so it must end by ${last_day}.`;
}

/** By the settings of today, whichever held when the waiver was asked for. */
export async function assertMayApprove(
  tx: Tx,
  auth: Principal<'organization'>,
  waiver: Waiver,
): Promise<void> {
  const settings = await readWaiverSettings(tx, auth.organization.id);
  if (settings.require_second_approver && (await personBehind(tx, waiver)) === responsiblePersonId(auth)) {
    throw new ProblemError(
      403,
      'This organization requires that another admin approves a waiver. You asked for this one, yourself or with a token that you made, so ask another admin.',
    );
  }
  const limit = limitPassed(settings, waiver.expiresAt);
  if (limit) throw new ProblemError(409, `${limit} Reject this one, and request a shorter one.`);
}

/** The requester is a person or a service token, which stands for its maker. */
async function personBehind(tx: Tx, { organizationId, requesterId: id }: Waiver): Promise<string> {
  const token = id ? await tx.accessToken.findUnique({ where: { organizationId, id } }) : null;
  return token?.makerId ?? id;
}
