import { z } from 'zod';
import { defineRoute, page, pageQuery } from '../route';
import {
  etag,
  freeText,
  MAX_POLICY_ENTRIES,
  moduleGlob,
  policyId,
  policyProblemSchema,
  ruleEntries,
  servedRuleDefinition,
  timestamp,
} from './common';

const MAX_BASELINE_RULES = 200;

const ids = z.array(policyId).max(MAX_POLICY_ENTRIES);

export const baselineConfigSchema = z.strictObject({
  rules: ruleEntries(MAX_BASELINE_RULES),
  frameworks: ids.default([]).describe('Labels of frameworks that every host requires.'),
  controls: ids.default([]).describe('Single controls that every host requires.'),
  caller_rules: z
    .union([z.enum(['any', 'none']), ids], { error: 'Give "any", "none" or a list of rule ids' })
    .default('none')
    .describe("The rules that a caller may add on the organization's host."),
  allowed_modules: z
    .array(
      z.strictObject({
        module: moduleGlob,
        versions: freeText(200).min(1).optional().describe('A Terraform version constraint.'),
      }),
    )
    .max(MAX_POLICY_ENTRIES)
    .nullable()
    .default(null)
    .describe('All that may be downloaded, vendored modules too. Null allows everything.'),
  refuse_unpatched_calls: z.boolean().default(false),
  own_host_only: z.boolean().default(false).describe("Confines tokens to the organization's own host."),
});
export type BaselineConfig = z.output<typeof baselineConfigSchema>;

export const snapshotSchema = z.object({
  id: z.uuid(),
  number: z.number(),
  config: baselineConfigSchema,
  author: z.string(),
  note: z.string(),
  restored_from: z.number().nullable().describe('The snapshot that a roll back copied.'),
  enforced: z.boolean(),
  created_at: timestamp,
});
export type BaselineSnapshot = z.output<typeof snapshotSchema>;

export const baselineChangeSchema = z.object({
  kind: z.enum(['rule', 'rule_definition', 'framework', 'control', 'setting']),
  id: z.string(),
  change: z.enum(['added', 'removed', 'changed']),
  before: z.unknown(),
  after: z.unknown(),
  summary: z.string(),
});
export type BaselineChange = z.output<typeof baselineChangeSchema>;

const draftCheckSchema = z.object({
  problems: z.array(policyProblemSchema).describe('A draft with any cannot be Enforced.'),
  warnings: z.array(z.string()),
  changes: z.array(baselineChangeSchema).describe('From what is Enforced to the draft.'),
});
export type DraftCheck = z.output<typeof draftCheckSchema>;

export const baselineSchema = draftCheckSchema.extend({
  etag,
  draft: baselineConfigSchema,
  draft_author: z.string().nullable(),
  draft_saved_at: timestamp.nullable(),
  enforced: snapshotSchema.nullable(),
});
export type BaselineState = z.output<typeof baselineSchema>;

export const getBaseline = defineRoute({
  method: 'GET',
  path: '/orgs/:org/baseline',
  summary: 'Read the draft, its problems, and the Enforced snapshot',
  access: 'read',
  response: baselineSchema,
});

export const getBaselineDraft = defineRoute({
  method: 'GET',
  path: '/orgs/:org/baseline/draft',
  summary: 'Read the draft alone, as PUT takes it, with the ETag in its header',
  access: 'read',
  response: baselineConfigSchema,
});

export const putBaselineDraft = defineRoute({
  method: 'PUT',
  path: '/orgs/:org/baseline/draft',
  summary: 'Replace the draft. It may hold conflicts and lack parameters, but no unknown id',
  access: 'policy:write',
  conditional: true,
  body: baselineConfigSchema,
  response: baselineSchema,
});

export const checkBaselineDraft = defineRoute({
  method: 'POST',
  path: '/orgs/:org/baseline/check',
  summary: 'Find the problems of a draft, and its difference from what is Enforced, without saving it',
  access: 'read',
  body: baselineConfigSchema,
  response: draftCheckSchema,
});

const noteBody = z.strictObject({ note: freeText(2000).default('') }).prefault({});

export const enforceBaseline = defineRoute({
  method: 'POST',
  path: '/orgs/:org/baseline/enforce',
  summary: 'Freeze the draft as the next snapshot, and Enforce it',
  access: 'policy:write',
  conditional: true,
  body: noteBody,
  response: baselineSchema,
});

export const rollBackBaseline = defineRoute({
  method: 'POST',
  path: '/orgs/:org/baseline/rollback',
  summary: 'Copy an earlier snapshot as the next one, and Enforce it. The draft stays',
  access: 'policy:write',
  conditional: true,
  body: z.strictObject({ snapshot: z.int32().min(1), note: freeText(2000).default('') }),
  response: baselineSchema,
});

export const stopBaseline = defineRoute({
  method: 'POST',
  path: '/orgs/:org/baseline/stop',
  summary: 'Stop enforcing. The draft and the history stay',
  access: 'policy:write',
  conditional: true,
  body: noteBody,
  response: baselineSchema,
});

export const listSnapshots = defineRoute({
  method: 'GET',
  path: '/orgs/:org/baseline/snapshots',
  summary: 'List snapshots, newest first',
  access: 'read',
  query: pageQuery,
  response: page(snapshotSchema),
});

export const getSnapshot = defineRoute({
  method: 'GET',
  path: '/orgs/:org/baseline/snapshots/:number',
  summary: 'Read a snapshot, with the rule definitions that it froze',
  access: 'read',
  response: snapshotSchema.extend({ definitions: z.array(servedRuleDefinition) }),
});

const side = z.string().regex(/^(draft|enforced|\d{1,9})$/, 'Give a snapshot number, "draft" or "enforced"');

export const diffBaseline = defineRoute({
  method: 'GET',
  path: '/orgs/:org/baseline/diff',
  summary: 'Compare two snapshots, or one with the draft',
  access: 'read',
  query: z.object({ from: side.default('enforced'), to: side.default('draft') }),
  response: z.object({ changes: z.array(baselineChangeSchema) }),
});
