import { baselineConfigSchema, controlModeSchema, policyId, rulesetContentSchema } from '@forkless/model';
import { z } from 'zod';
import { defineRoute } from '../route';
import { catalogControlSchema } from './catalog';

const effectiveControlSchema = catalogControlSchema
  .pick({ id: true, title: true, severity: true, remedy: true, cost: true })
  .extend({
    mode: controlModeSchema,
    joined: z.boolean().describe('It warns only because it joined a framework after its release.'),
    our_mapping: z.boolean().describe('Only our own, model-labelled mapping puts it in these frameworks.'),
    fix: z.boolean().describe('Its remedy runs: `fix` is on, and no parameter is missing.'),
    params: z.record(z.string(), z.unknown()),
    missing_params: z.array(z.string()).describe('Those that its remedy lacks.'),
    new_only: z.boolean().describe('Its remedy leaves live resources alone, at least in part.'),
    overruled: z.array(z.string()).describe("The ruleset's settings that the Baseline does not allow."),
  });
export type EffectiveControl = z.output<typeof effectiveControlSchema>;

export const listEffectiveControls = defineRoute({
  method: 'POST',
  path: '/orgs/:org/effective-controls',
  summary: 'Work out the mode, fix and parameters of each control, under a Baseline and a ruleset',
  access: 'read',
  body: z.strictObject({
    baseline: baselineConfigSchema.optional().describe('Absent: the Enforced one.'),
    ruleset: rulesetContentSchema.optional(),
    framework: policyId.optional().describe("The host. Absent: the organization's own."),
    module: z
      .string()
      .trim()
      .toLowerCase()
      .max(300)
      .default('')
      .describe('Absent: one that no override names.'),
    teams: z.array(z.string().trim().toLowerCase().max(64)).max(100).default([]),
  }),
  response: z.object({ items: z.array(effectiveControlSchema) }),
});
