import { z } from 'zod';
import { permissions } from '../route';

export const timestamp = z.iso.datetime();
export const scopeSchema = z.enum(permissions);
export const displayName = z.string().trim().min(1, 'must not be empty').max(100);

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(z.regexes.html5Email, 'must be an email address');

/** One DNS label. A double hyphen is taken: it sets a ruleset apart from a namespace, and `xn--` starts punycode. */
export const slugSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(40, 'must have at most 40 characters')
  .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, 'must be letters and digits, with single hyphens between them');

export const secret = z.string().trim().min(1).max(200);

export const moment = z.union(
  [z.iso.datetime({ offset: true }), z.iso.date()],
  'must be a date such as 2030-01-31, or a time such as 2030-01-31T12:00:00Z',
);
