import { z } from 'zod';
import { isConstraint, rangesMeet } from '../modules/versions';

export const MAX_RULES_PER_REQUEST = 100;
export const MAX_POLICY_ENTRIES = 500;
const MAX_GLOBS = 1000;

/** Postgres stores no NUL, and no half of a surrogate pair. */
export const freeText = (max: number) =>
  z
    .string()
    .trim()
    .max(max)
    .regex(/^[^\0\p{Surrogate}]*$/u, 'Remove the characters that are not text');

/** A rule id, a control id or a framework's label. Spaces around it and letter case don't matter. */
export const policyId = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z0-9_/-]{1,150}$/, 'Use an id made of letters, digits and underscores');

export const moduleGlob = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z0-9_*?/-]{1,200}$/, 'Use namespace/name/provider, where * and ? are wildcards')
  .refine((glob) => {
    const parts = glob.split('/');
    return !parts.includes('') && (parts.length === 3 || (parts.length < 3 && glob.includes('*')));
  }, 'This matches no module: give namespace/name/provider, as in terraform-aws-modules/*/aws')
  .describe('A glob on `namespace/name/provider`.');

export const moduleGlobs = z.array(moduleGlob).min(1).max(100);

const versionRange = z
  .string({ error: 'Write the constraint as text, in quotes, such as "~> 7.0"' })
  .trim()
  .max(200, { abort: true })
  .refine(isConstraint, {
    error: 'This is no version constraint. Write one as Terraform does, such as ">= 7.0, < 8.0"',
    abort: true,
  })
  .refine((text) => rangesMeet(text), 'No version fits this: a comma means "and". Give each range an entry');

export const ruleEntrySchema = z.strictObject({
  rule: policyId,
  params: z.record(z.string(), z.unknown()).optional(),
  modules: moduleGlobs.optional().describe('Absent: every module.'),
  versions: versionRange
    .optional()
    .describe('A Terraform version constraint, on the modules that `modules` names. Absent: every version.'),
});
export type RuleEntry = z.output<typeof ruleEntrySchema>;

/** Finding conflicts compares every rule with every other, and every glob with every other. */
export const ruleEntries = (max: number) =>
  z
    .array(ruleEntrySchema)
    .max(max, `is past the limit of ${max} rules`)
    .refine(
      (entries) => entries.flatMap(({ modules }) => modules ?? []).length <= MAX_GLOBS,
      `is past the limit of ${MAX_GLOBS} module globs in all`,
    );

export const policyProblemSchema = z.object({
  kind: z.enum(['unknown', 'missing_parameter', 'invalid_parameter', 'conflict', 'invalid']),
  field: z.string().describe('Such as `rules.2.params.keys`.'),
  message: z.string(),
  ids: z.array(z.string()).describe('The rules and controls concerned.'),
});
export type PolicyProblem = z.output<typeof policyProblemSchema>;
