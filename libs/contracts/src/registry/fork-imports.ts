import { z } from 'zod';
import { defineRoute } from '../route';

const importedForkSchema = z.object({
  commit: z.string().nullable().describe("The fork's."),
  upstream: z.string().describe('The release that it was compared with.'),
  found_by: z.enum(['given', 'nearest']),
  rule: z
    .object({
      id: z.string(),
      yaml: z.string().describe('To be saved with `PUT /orgs/:org/rules/:id`.'),
      source: z.string().describe("The module call that takes the place of the fork's."),
      baseline_entry: z.string().describe('YAML that gives the rule to every caller.'),
    })
    .nullable()
    .describe('Null if something is `unexpressed`, or if the fork means what the upstream means.'),
  edits: z
    .array(z.object({ where: z.string(), count: z.int() }))
    .describe("By block or file, in the rule's order."),
  unexpressed: z.array(z.object({ where: z.string(), why: z.string() })),
  left_out: z.array(z.string()).describe('The files that differ, and whose changes the rule lacks.'),
  built_in: z
    .array(
      z.object({
        rule: z.string(),
        params: z.record(z.string(), z.unknown()),
        edits: z.array(z.int()).describe('Their numbers, from 1.'),
        other_changes: z.int().describe('How many changes it makes that the fork does not have.'),
      }),
    )
    .describe('The built-in rules that already make some of the edits.'),
  warnings: z.array(z.object({ code: z.string(), message: z.string() })),
});
export type ImportedFork = z.output<typeof importedForkSchema>;

const forkImportSchema = z.object({
  id: z.string(),
  status: z.enum(['running', 'done', 'failed']),
  stage: z.enum(['queued', 'fetching_fork', 'fetching_upstream', 'comparing', 'done']),
  error: z.string().nullable().describe('Why there is no result.'),
  result: importedForkSchema.nullable(),
});
export type ForkImport = z.output<typeof forkImportSchema>;

const text = (max: number) => z.string().trim().min(1).max(max);

export const startForkImport = defineRoute({
  method: 'POST',
  path: '/orgs/:org/fork-imports',
  summary: 'Derive a rule from a fork in git, without saving it. Poll it while it is `running`',
  access: 'policy:write',
  status: 202,
  body: z.strictObject({
    url: text(2000).describe("The repository's https URL, perhaps with `//subdir` and `?ref=`."),
    ref: text(255)
      .optional()
      .describe('A branch, tag or commit. Absent: that of the URL, or the default branch.'),
    token: text(10_000)
      .regex(/^[ -~]*$/, 'must be a token or user:password, in ASCII and on one line')
      .optional()
      .describe('For a private repository. It serves this one import, and is not kept.'),
    module: text(400).describe('The upstream, as `namespace/name/provider`.'),
    version: text(200).optional().describe('Absent: the release that is nearest to the fork.'),
    rule_id: text(100)
      .toLowerCase()
      .regex(
        /^[a-z][a-z0-9_]*$/,
        'must be lower-case letters, digits and underscores, starting with a letter',
      )
      .optional()
      .describe("Absent: `our_` and the module's name."),
    all_files: z.boolean().optional().describe('Documentation, examples, tests and tooling count too.'),
    leave_out: z
      .array(text(500))
      .max(100)
      .optional()
      .describe('Globs on the files whose changes the rule is to lack.'),
  }),
  response: forkImportSchema,
});

export const getForkImport = defineRoute({
  method: 'GET',
  path: '/orgs/:org/fork-imports/:id',
  summary: "Read an import's progress or result",
  access: 'policy:write',
  response: forkImportSchema,
});
