import { z } from 'zod';
import { fixEffectsSchema } from './fix-effects';

export const impactItemSchema = z.object({
  module: z.string(),
  version: z.string(),
  host: z.string(),
  request: z.string().describe("The source's parameters, but for `version`; empty for none."),
  teams: z.array(z.string()).optional().describe("Those of the callers' teams that policy selects."),
  downloads: z.number(),
  status: z
    .enum([
      'pending',
      'unchanged',
      'changed',
      'refused',
      'failed',
      'downgraded',
      'upgraded',
      'already_refused',
    ])
    .describe(
      'Under the draft: `refused` by policy, or `failed` in the build. `already_refused` is not served today either.',
    ),
  next_version: z
    .string()
    .optional()
    .describe('What a range gets in place of a version that the draft does not allow.'),
  message: z.string().nullable(),
  outcomes: z
    .array(z.object({ id: z.string(), before: z.string().nullable(), after: z.string().nullable() }))
    .describe(
      'The rules and controls that would do something else. An enforced control may read `warns`, and begin with `fixed_and_`.',
    ),
  files: z.array(z.string()).describe('The files that would differ.'),
  fix_effects: fixEffectsSchema.optional().describe('Absent where there are none.'),
  preview_id: z.string().nullable().describe('Its build under the draft, which can be read as a preview.'),
});
export type ImpactItem = z.output<typeof impactItemSchema>;
