import { z } from 'zod';
import { defineRoute } from '../route';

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

export const moduleInterfaceSchema = z.object({
  path: z.string().describe('Empty for the root.'),
  inputs: z.array(
    z.object({
      name: z.string(),
      type: z.string().nullable(),
      description: z.string().nullable(),
      default: z.string().nullable(),
      required: z.boolean(),
    }),
  ),
  outputs: z.array(z.object({ name: z.string(), description: z.string().nullable() })),
});

export const getModuleInterface = defineRoute({
  method: 'GET',
  path: '/orgs/:org/modules/:ns/:name/:provider/:version/interface',
  summary: "Read a module version's inputs and outputs",
  access: 'read',
  response: z.object({
    module: z.string(),
    version: z.string(),
    root: moduleInterfaceSchema,
    submodules: z.array(moduleInterfaceSchema),
  }),
});

export const repinNestedModules = defineRoute({
  method: 'POST',
  path: '/orgs/:org/repin',
  summary: "Resolve nested calls' version ranges anew at the next download",
  access: 'policy:write',
  body: z
    .strictObject({
      module: z.string().max(300).optional().describe('The calling module. Absent: every module.'),
    })
    .prefault({}),
  response: z.object({ released: z.number().describe('How many pins were let go.') }),
});
