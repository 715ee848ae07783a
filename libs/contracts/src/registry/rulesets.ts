import { rulesetContentSchema } from '@forkless/model';
import { z } from 'zod';
import { defineRoute, page, pageQuery } from '../route';
import { etag, timestamp } from './common';

export const rulesetSchema = z.object({
  name: z.string(),
  ...rulesetContentSchema.shape,
  content_hash: z.string(),
  etag,
  author: z.string(),
  updated_at: timestamp,
});
export type RulesetView = z.output<typeof rulesetSchema>;

export const listRulesets = defineRoute({
  method: 'GET',
  path: '/orgs/:org/rulesets',
  summary: 'List rulesets by name',
  access: 'read',
  query: pageQuery,
  response: page(rulesetSchema),
});

export const getRuleset = defineRoute({
  method: 'GET',
  path: '/orgs/:org/rulesets/:name',
  summary: 'Read a ruleset',
  access: 'read',
  response: rulesetSchema,
});

export const putRuleset = defineRoute({
  method: 'PUT',
  path: '/orgs/:org/rulesets/:name',
  summary: 'Create or replace a ruleset. The next download that names it obeys it',
  access: 'policy:write',
  conditional: true,
  body: rulesetContentSchema,
  response: rulesetSchema,
});

export const deleteRuleset = defineRoute({
  method: 'DELETE',
  path: '/orgs/:org/rulesets/:name',
  summary: 'Delete a ruleset',
  access: 'policy:write',
  conditional: true,
});
