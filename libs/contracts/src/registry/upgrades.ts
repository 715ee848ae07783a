import { z } from 'zod';
import { defineRoute } from '../route';

const editNumbers = z.array(z.int());

const releaseFitSchema = z.object({
  status: z
    .enum(['applies', 'applies_in_part', 'no_longer_needed', 'not_applicable', 'clashes'])
    .describe('`applies_in_part`: it changes something, but an edit that should have matched does not.'),
  changes: z.int(),
  satisfied: editNumbers.describe('The edits, from 1, that the release has made itself.'),
  missed: editNumbers.describe('The edits that match nothing.'),
  clashes: z
    .array(z.object({ edit: z.int().optional(), where: z.string(), why: z.string() }))
    .describe('The first 50.'),
  clash_count: z.int(),
});
export type ReleaseFitView = z.output<typeof releaseFitSchema>;

const upgradesSchema = z.object({
  id: z.string(),
  status: z.enum(['running', 'done']),
  from: z.string().describe('The release that these come after.'),
  releases: z
    .array(
      z.object({
        version: z.string(),
        fit: releaseFitSchema.nullable().describe('Null until it is tried, and if it cannot be.'),
        error: z.string().nullable().describe('Why it cannot be tried.'),
      }),
    )
    .describe('Up to ten, oldest first and without pre-releases.'),
  remaining: z.int().describe('How many releases come after these.'),
  next_from: z.string().nullable().describe('Send it as `from` for the next ten.'),
});
export type Upgrades = z.output<typeof upgradesSchema>;

export const startUpgrades = defineRoute({
  method: 'POST',
  path: '/orgs/:org/rules/:id/upgrades',
  summary: "Try an own rule on a module's next ten releases. Poll it while it is `running`",
  access: 'read',
  status: 202,
  body: z
    .strictObject({
      from: z
        .string()
        .max(400)
        .optional()
        .describe(
          "`namespace/name/provider@version`, the release to start after. Absent: the rule's `based_on`.",
        ),
      params: z.record(z.string(), z.unknown()).optional().describe("The rule's parameters."),
    })
    .prefault({}),
  response: upgradesSchema,
});

export const getUpgrades = defineRoute({
  method: 'GET',
  path: '/orgs/:org/upgrades/:id',
  summary: 'Read how a rule fares on the releases that are tried so far',
  access: 'read',
  response: upgradesSchema,
});
