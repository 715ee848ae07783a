import { leftOutFileSchema } from '@forkless/model';
import { z } from 'zod';
import { filterText } from '../identity/records';
import { defineRoute, page, pageQuery } from '../route';
import { timestamp } from './common';

const publicationSchema = z.object({
  id: z.string(),
  status: z.enum(['running', 'done', 'failed']),
  module: z.string(),
  version: z.string(),
  dry_run: z.boolean(),
  error: z.string().nullable().describe('Why it failed.'),
  problems: z
    .array(z.object({ file: z.string(), line: z.int(), message: z.string() }))
    .describe("What is wrong with the module's code: the first 20."),
  left_out: z.array(leftOutFileSchema).describe('What was sent, and is not published.'),
  result: z
    .object({
      outcome: z
        .enum(['published', 'unchanged', 'mended'])
        .describe(
          '`unchanged`: it had this content already. `mended`: so it had, but the store had lost it.',
        ),
      digest: z.string().describe("A manifest's `upstream_digest`."),
      files: z.int(),
      shadowed: z.string().nullable().describe('What it hides from now on, in words.'),
    })
    .nullable()
    .describe('Of a dry run: what would happen.'),
});
export type Publication = z.output<typeof publicationSchema>;

export const startPublication = defineRoute({
  method: 'POST',
  path: '/orgs/:org/modules/:ns/:name/:provider/:version/publish',
  summary: "Publish a .tar.gz as a version of the organization's own module. Poll it while it is `running`",
  access: 'publish',
  status: 202,
  query: z.strictObject({
    dry_run: z.stringbool().optional().describe('Judge it, and store nothing.'),
    shadow: z
      .stringbool()
      .optional()
      .describe("Hide the upstream's module of this address. It needs org:admin."),
  }),
  consumes: 'application/gzip',
  maxBodyBytes: 32 * 2 ** 20,
  response: publicationSchema,
});

export const getPublication = defineRoute({
  method: 'GET',
  path: '/orgs/:org/publications/:id',
  summary: "Read a publication's progress or result",
  access: 'publish',
  response: publicationSchema,
});

export const publishedState = z.object({
  served: z.boolean().describe('False once an admin has given the address back to the upstream.'),
  shadows: z.boolean().describe('An admin chose it over the upstream.'),
});

export const listPublishedModules = defineRoute({
  method: 'GET',
  path: '/orgs/:org/published-modules',
  summary: 'List the modules that the organization has published, by address',
  access: 'read',
  query: pageQuery.extend({ search: filterText.describe('Part of an address.') }),
  response: page(
    publishedState.extend({
      module: z.string(),
      versions: z.int(),
      last: z
        .object({ version: z.string(), by: z.string(), at: timestamp })
        .describe('What was published last.'),
    }),
  ),
});

export const putModuleOrigin = defineRoute({
  method: 'PUT',
  path: '/orgs/:org/modules/:ns/:name/:provider/origin',
  summary: "Give a published module's address back to the upstream, or take it again. Its versions are kept",
  access: 'org:admin',
  body: z.strictObject({ origin: z.enum(['upstream', 'published']) }),
});
