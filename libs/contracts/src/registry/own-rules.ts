import { z } from 'zod';
import { defineRoute, page, pageQuery } from '../route';
import { catalogRuleSchema } from './catalog';
import { policyLimits, readingOf, ruleDocument, ruleYaml, savedFields, servedRuleDefinition } from './common';

export const ownRuleSchema = catalogRuleSchema.extend({ definition: servedRuleDefinition, ...savedFields });
export type OwnRule = z.output<typeof ownRuleSchema>;

export const listOwnRules = defineRoute({
  method: 'GET',
  path: '/orgs/:org/rules',
  summary: "List the organization's own rules by id",
  access: 'read',
  query: pageQuery.extend({
    brief: z.stringbool().optional().describe('Leaves out `definition` and `yaml`, which can be megabytes.'),
  }),
  response: page(ownRuleSchema.partial({ definition: true, yaml: true })),
});

export const getOwnRule = defineRoute({
  method: 'GET',
  path: '/orgs/:org/rules/:id',
  summary: "Read one of the organization's own rules",
  access: 'read',
  response: ownRuleSchema,
});

export const putOwnRule = defineRoute({
  method: 'PUT',
  path: '/orgs/:org/rules/:id',
  summary: 'Create or replace an own rule. A snapshot keeps the definition that it froze',
  access: 'policy:write',
  conditional: true,
  body: ruleDocument.describe('A rule in the rule format, or `{"yaml": text}`, which keeps its comments.'),
  maxBodyBytes: policyLimits.ruleBodyBytes,
  response: ownRuleSchema,
});

export const deleteOwnRule = defineRoute({
  method: 'DELETE',
  path: '/orgs/:org/rules/:id',
  summary: 'Delete an own rule that neither the draft nor a ruleset uses',
  access: 'policy:write',
  conditional: true,
});

export const validateOwnRule = defineRoute({
  method: 'POST',
  path: '/orgs/:org/rules/validate',
  summary: "Check a rule's YAML without saving it",
  access: 'read',
  body: z.strictObject({ yaml: ruleYaml }),
  maxBodyBytes: policyLimits.ruleBodyBytes,
  response: readingOf(servedRuleDefinition),
});
