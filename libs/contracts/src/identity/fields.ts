import { permissions } from '@forkless/model';
import { z } from 'zod';

export const timestamp = z.iso.datetime();
export const scopeSchema = z.enum(permissions);
export const tokenKind = z.enum(['personal', 'service']);
export const displayName = z.string().trim().min(1, 'must not be empty').max(100);

export const secret = z.string().trim().min(1).max(200);

export const moment = z.union(
  [z.iso.datetime({ offset: true }), z.iso.date()],
  'must be a date such as 2030-01-31, or a time such as 2030-01-31T12:00:00Z',
);

export const credential = z
  .string()
  .trim()
  .min(1)
  .max(10_000)
  .regex(/^[ -~]*$/, 'must be a token or user:password, in ASCII and on one line')
  .nullish();
