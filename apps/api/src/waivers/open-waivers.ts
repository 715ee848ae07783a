import type { Prisma, WaiverStatus } from '@forkless/db';

export const OPEN: WaiverStatus[] = ['pending', 'approved'];

export const openWaivers = (organizationId: string): Prisma.WaiverWhereInput => ({
  organizationId,
  status: { in: OPEN },
  expiresAt: { gt: new Date() },
});
