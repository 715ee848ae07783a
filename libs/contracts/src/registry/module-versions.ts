import { buildReportSchema, noticeStatusSchema } from '@forkless/model';
import { z } from 'zod';
import { defineRoute, page, pageQuery } from '../route';
import { timestamp } from './common';
import { publishedState } from './publishing';

const versionsSchema = z.object({
  module: z.string(),
  latest: z.string().nullable().describe('The latest stable release.'),
  versions: z.array(z.string()).describe('Newest first.'),
});

export const listModuleVersions = defineRoute({
  method: 'GET',
  path: '/modules/:ns/:name/:provider/versions',
  summary: "List a public module's versions",
  access: 'public',
  response: versionsSchema,
});

export const listOrgModuleVersions = defineRoute({
  method: 'GET',
  path: '/orgs/:org/modules/:ns/:name/:provider/versions',
  summary: "List a module's versions, from the organization's own upstream if it has one",
  access: 'download',
  response: versionsSchema,
});

const moduleVersionSchema = z.object({
  version: z.string(),
  published: z.object({ by: z.string(), at: timestamp }).nullable(),
  notice: z
    .object({ status: noticeStatusSchema, reason: z.string(), by: z.string(), at: timestamp })
    .nullable(),
  hidden: z.string().nullable().describe('Why it cannot be downloaded, other than by a withdrawal.'),
});
export type ModuleVersion = z.output<typeof moduleVersionSchema>;

const moduleSchema = z.object({
  module: z.string(),
  published: publishedState
    .nullable()
    .describe('Null unless the organization has published to this address.'),
  latest: z.string().nullable().describe('What a call without a version gets.'),
  versions: z.array(moduleVersionSchema).describe('Newest first.'),
});
export type ModuleView = z.output<typeof moduleSchema>;

export const getModule = defineRoute({
  method: 'GET',
  path: '/orgs/:org/modules/:ns/:name/:provider',
  summary: "Read how each of a module's versions stands: published, deprecated, withdrawn or hidden",
  access: 'read',
  response: moduleSchema,
});

const readmeSchema = z.object({
  file: z.string(),
  text: z.string().describe("Its author's text. Never show it as HTML."),
  truncated: z.boolean(),
});
export type Readme = z.output<typeof readmeSchema>;

export const getModuleReadme = defineRoute({
  method: 'GET',
  path: '/orgs/:org/modules/:ns/:name/:provider/:version/readme',
  summary: "Read a module version's README",
  access: 'read',
  response: z.object({ readme: readmeSchema.nullable() }),
});

const moduleInterfaceSchema = buildReportSchema.pick({ inputs: true, outputs: true });

export const getModuleInterface = defineRoute({
  method: 'GET',
  path: '/orgs/:org/modules/:ns/:name/:provider/:version/interface',
  summary: "Read a module version's inputs and outputs",
  access: 'read',
  response: z.object({
    module: z.string(),
    version: z.string(),
    root: moduleInterfaceSchema,
  }),
});

const range = { module: z.string(), constraint: z.string() };

export const listNestedPins = defineRoute({
  method: 'GET',
  path: '/orgs/:org/pins',
  summary: "List the versions that nested calls' ranges are pinned to",
  access: 'read',
  query: pageQuery,
  response: page(z.object({ ...range, version: z.string(), pinned_at: timestamp })),
});

export const repinNestedModules = defineRoute({
  method: 'POST',
  path: '/orgs/:org/repin',
  summary: "Move nested calls' ranges to the newest versions that fit them",
  access: 'policy:write',
  body: z
    .strictObject({
      module: z.string().max(300).optional().describe('The module that is called. Absent: every one.'),
    })
    .prefault({}),
  response: z.object({ moved: z.array(z.object({ ...range, from: z.string(), to: z.string() })) }),
});
