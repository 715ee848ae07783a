import { z } from 'zod';
import { defineRoute, page, pageQuery } from '../route';
import { catalogControlSchema } from './catalog';
import { readingOf, controlDocument, controlYaml, savedFields, servedControlDefinition } from './common';

export const ownControlSchema = catalogControlSchema.extend({
  definition: servedControlDefinition,
  ...savedFields,
});
export type OwnControl = z.output<typeof ownControlSchema>;

export const listOwnControls = defineRoute({
  method: 'GET',
  path: '/orgs/:org/controls',
  summary: "List the organization's own controls by id",
  access: 'read',
  query: pageQuery,
  response: page(ownControlSchema),
});

export const getOwnControl = defineRoute({
  method: 'GET',
  path: '/orgs/:org/controls/:id',
  summary: "Read one of the organization's own controls",
  access: 'read',
  response: ownControlSchema,
});

export const putOwnControl = defineRoute({
  method: 'PUT',
  path: '/orgs/:org/controls/:id',
  summary: 'Create or replace an own control. A snapshot keeps the definition that it froze',
  access: 'policy:write',
  conditional: true,
  body: controlDocument.describe(
    'A control in the built-in format, or `{"yaml": text}`, which keeps its comments.',
  ),
  response: ownControlSchema,
});

export const deleteOwnControl = defineRoute({
  method: 'DELETE',
  path: '/orgs/:org/controls/:id',
  summary: 'Delete an own control that neither the draft nor a ruleset uses',
  access: 'policy:write',
  conditional: true,
});

export const validateOwnControl = defineRoute({
  method: 'POST',
  path: '/orgs/:org/controls/validate',
  summary: "Check a control's YAML without saving it",
  access: 'read',
  body: z.strictObject({ yaml: controlYaml }),
  response: readingOf(servedControlDefinition),
});
