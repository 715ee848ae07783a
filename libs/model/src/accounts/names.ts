import { z } from 'zod';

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

export const teamName = z
  .string()
  .trim()
  .toLowerCase()
  .max(64)
  .regex(/^[a-z0-9][a-z0-9_-]*$/, 'must be letters, digits, hyphens and underscores, as in data-platform');

/** The teams of one member or service token. They come out sorted, so that equal sets are stored alike. */
export const teamNames = z
  .array(teamName)
  .max(50)
  .overwrite((names) => [...new Set(names)].sort());
