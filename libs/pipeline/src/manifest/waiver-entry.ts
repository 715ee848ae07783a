import type { LeftOut } from '@forkless/model';

export const waiverEntry = ({ id, reason, expiresAt, teams }: NonNullable<LeftOut['waiver']>) => ({
  id,
  reason,
  expires_at: expiresAt,
  ...(teams && { teams: [...teams] }),
});

export const waiverOf = (leftOut: LeftOut | null) => (leftOut?.waiver ? waiverEntry(leftOut.waiver) : null);
