import type { Prisma } from '@forkless/db';

// Prisma hands these to LIKE as they are.
const literal = (text: string): string => text.replace(/[\\%_]/g, '\\$&');

export const containing = (text: string | undefined): Prisma.StringFilter | undefined =>
  text ? { contains: literal(text), mode: 'insensitive' } : undefined;
