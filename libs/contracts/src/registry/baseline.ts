import {
  baselineChangeSchema,
  baselineConfigSchema,
  fixEffectsSchema,
  freeText,
  policyProblemSchema,
} from '@forkless/model';
import { z } from 'zod';
import { defineRoute, page, pageQuery } from '../route';
import { etag, servedControlDefinition, servedRuleDefinition, timestamp } from './common';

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

const pastSnapshotSchema = snapshotSchema.extend({
  stopped: z
    .object({ author: z.string(), note: z.string(), created_at: timestamp })
    .nullable()
    .describe('Set if someone stopped enforcing while this snapshot was live.'),
});
export type PastSnapshot = z.output<typeof pastSnapshotSchema>;

export const draftCheckSchema = z.object({
  problems: z.array(policyProblemSchema).describe('A draft with any cannot be Enforced.'),
  warnings: z.array(z.string()),
  changes: z.array(baselineChangeSchema).describe('From what is Enforced to the draft.'),
  fix_effects: fixEffectsSchema.describe('What Enforcing it destroys, judged from the remedies alone.'),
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
  response: page(pastSnapshotSchema),
});

export const getSnapshot = defineRoute({
  method: 'GET',
  path: '/orgs/:org/baseline/snapshots/:number',
  summary: 'Read a snapshot, with the rule definitions that it froze',
  access: 'read',
  response: pastSnapshotSchema.extend({
    definitions: z.array(servedRuleDefinition),
    control_definitions: z.array(servedControlDefinition).describe("Of the organization's own controls."),
  }),
});

const side = z
  .string()
  .regex(/^(draft|enforced|none|\d{1,9})$/, 'Give a snapshot number, "draft", "enforced" or "none"');

export const diffBaseline = defineRoute({
  method: 'GET',
  path: '/orgs/:org/baseline/diff',
  summary: 'Compare two snapshots, or one with the draft or with no Baseline',
  access: 'read',
  query: z.object({ from: side.default('enforced'), to: side.default('draft') }),
  response: z.object({ changes: z.array(baselineChangeSchema), fix_effects: fixEffectsSchema }),
});
