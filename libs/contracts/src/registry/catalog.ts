import type { ParamDefinition } from '@forkless/engine';
import { severitySchema } from '@forkless/model';
import { z } from 'zod';
import { defineRoute, page, pageQuery } from '../route';
import { servedRuleDefinition } from './common';

/** The catalog is small, so one page holds as much as a page can. */
const catalogQuery = pageQuery.extend({ limit: pageQuery.shape.limit.unwrap().default(200) });

const paramDefinition = z.looseObject({ type: z.string() }) as unknown as z.ZodType<ParamDefinition>;

export const catalogRuleSchema = z.object({
  id: z.string(),
  title: z.string(),
  description: z.string(),
  caution: z.string().nullable(),
  aliases: z.array(z.string()),
  resource_types: z.array(z.string()).describe('The types that it names, and families such as `aws_*`.'),
  params: z.record(z.string(), paramDefinition).describe('One without a `default` is required.'),
});
export type CatalogRule = z.output<typeof catalogRuleSchema>;

export const listRules = defineRoute({
  method: 'GET',
  path: '/rules',
  summary: 'List the built-in rules',
  access: 'public',
  query: catalogQuery,
  response: page(catalogRuleSchema),
});

export const getRule = defineRoute({
  method: 'GET',
  path: '/rules/:id',
  summary: 'Read a built-in rule, with an example',
  access: 'public',
  response: catalogRuleSchema.extend({
    definition: servedRuleDefinition,
    example: z
      .object({
        params: z.record(z.string(), z.unknown()),
        before: z.string(),
        after: z.string(),
        unified: z.string(),
      })
      .nullable(),
  }),
});

const clauses = z.array(z.string());

export const catalogControlSchema = z.object({
  id: z.string(),
  title: z.string(),
  description: z.string(),
  fix: z.string(),
  severity: severitySchema,
  opt_in: z.boolean().describe('No framework turns it on; a Baseline can.'),
  resource_types: z.array(z.string()),
  clauses_by_framework: z.record(z.string(), clauses).describe("By the framework's label."),
  joined: z.array(z.string()).describe('The frameworks that gained it after their release, by our mapping.'),
  remedy: z.string().nullable().describe('What `fix` does.'),
  cost: z.string().nullable().describe('What AWS charges for the remedy.'),
  no_remedy: z.string().nullable().describe('Why no remedy is safe.'),
  params: z.record(z.string(), paramDefinition).describe('The remedy needs each that has no `default`.'),
  replaces: z
    .record(z.string(), z.array(z.string()))
    .describe('By resource type, the arguments whose change replaces a live resource.'),
  instead: z.string().nullable().describe('What to do for a live resource, in place of that change.'),
});
export type CatalogControl = z.output<typeof catalogControlSchema>;

export const listControls = defineRoute({
  method: 'GET',
  path: '/controls',
  summary: 'List the controls',
  access: 'public',
  query: catalogQuery,
  response: page(catalogControlSchema),
});

export const getControl = defineRoute({
  method: 'GET',
  path: '/controls/:id',
  summary: 'Read a control, with a configuration that fails it and one that passes',
  access: 'public',
  response: catalogControlSchema.extend({
    example: z.object({ failing: z.string(), passing: z.string(), unified: z.string() }).nullable(),
  }),
});

export const frameworkSchema = z.object({
  id: z.string(),
  label: z.string(),
  name: z.string(),
  hostname: z.string(),
  source: z.string().describe('Who mapped its clauses to controls.'),
  built_in: z.boolean(),
  enabled: z.boolean(),
  control_count: z.number(),
  joined: z.array(z.string()).describe('The controls that it gained after its release. They warn.'),
  twins: z
    .record(z.string(), z.array(z.string()))
    .describe("Our own model-labelled mapping: by control id, the source's controls whose twin it is."),
});
export type CatalogFramework = z.output<typeof frameworkSchema>;

export const listFrameworks = defineRoute({
  method: 'GET',
  path: '/frameworks',
  summary: 'List the frameworks whose hosts are on',
  access: 'public',
  query: catalogQuery,
  response: page(frameworkSchema),
});

const mappedControls = z.array(z.object({ id: z.string(), title: z.string().nullable(), clauses }));

export const getFramework = defineRoute({
  method: 'GET',
  path: '/frameworks/:label',
  summary: 'Read a framework, with what it checks and what no module can enforce',
  access: 'public',
  response: frameworkSchema.extend({
    controls: mappedControls,
    opt_in_controls: mappedControls,
    unenforceable: mappedControls,
  }),
});
