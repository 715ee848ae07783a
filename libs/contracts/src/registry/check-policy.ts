import { controlModeSchema, MAX_POLICY_ENTRIES, policyId } from '@forkless/model';
import { z } from 'zod';
import { defineRoute } from '../route';
import { servedControlDefinition, timestamp } from './common';

const ids = z.array(policyId).max(MAX_POLICY_ENTRIES).default([]);
const params = z.record(z.string(), z.unknown());

const steps = z
  .array(
    z.object({
      modules: z.array(z.string()).readonly().optional().describe('Globs. Absent: every module.'),
      mode: controlModeSchema.optional(),
      fix: z.boolean().optional(),
      params: params.optional(),
    }),
  )
  .readonly();

const controlSchema = z.object({
  id: z.string(),
  definition: servedControlDefinition.optional().describe("Only for an organization's own control."),
  mode: z.literal('warn').optional().describe('Absent: it blocks.'),
  params: params.optional(),
  layers: z
    .object({ joined: z.boolean(), required: z.boolean(), baseline: steps, caller: steps })
    .optional()
    .describe('Only if its settings depend on the module. In each list, a later step wins.'),
});

const waiverSchema = z.object({
  id: z.uuid(),
  target: z.string(),
  modules: z.array(z.string()).readonly(),
  where: z.record(z.string(), z.unknown()).optional(),
  expires_at: timestamp,
});

export const getCheckPolicy = defineRoute({
  method: 'POST',
  path: '/token/check-policy',
  summary:
    'Tell the controls and waivers by which `forkless check` judges a plan for this token. It needs the scope download, checks:upload or read, and read for the draft',
  access: 'token',
  body: z.strictObject({
    baseline: z.enum(['enforced', 'draft']).default('enforced'),
    frameworks: ids.describe("They add to the Baseline's."),
    controls: ids.describe("They add to the Baseline's."),
    every_control: z
      .boolean()
      .default(false)
      .describe('Adds the whole catalog and all own controls. It needs checks:upload or read.'),
    mode: controlModeSchema.optional(),
    params: z.record(policyId, params).optional().describe('By control.'),
  }),
  response: z.object({
    organization: z.string(),
    snapshot: z.number().nullable().describe('Null for the draft, or if nothing is Enforced.'),
    frameworks: z.array(z.string()),
    controls: z.array(controlSchema),
    waivers: z.array(waiverSchema).describe("Those in force for the token's teams."),
  }),
});
