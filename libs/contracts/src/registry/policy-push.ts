import { baselineConfigSchema, rulesetContentSchema } from '@forkless/model';
import { z } from 'zod';
import { defineRoute } from '../route';
import { draftCheckSchema } from './baseline';
import { controlYaml, etag, policyLimits, ruleYaml } from './common';

const MAX_ITEMS = 1000;

const kind = z.enum(['baseline', 'rule', 'control', 'ruleset']);
export type PolicyKind = z.output<typeof kind>;

const id = z.string().max(255).toLowerCase().describe("A rule's or control's id, or a ruleset's name.");

const listOf = <Item extends z.ZodType>(item: Item) => z.array(item).max(MAX_ITEMS).default([]);

const wholePolicySchema = z.object({
  etag,
  baseline: baselineConfigSchema.describe('The draft.'),
  rules: z.array(z.object({ id, yaml: z.string() })),
  controls: z.array(z.object({ id, yaml: z.string() })),
  rulesets: z.array(z.object({ id, content: rulesetContentSchema })),
});
export type WholePolicy = z.output<typeof wholePolicySchema>;

export const pullPolicy = defineRoute({
  method: 'GET',
  path: '/orgs/:org/policy',
  summary: "Read the Baseline's draft, and all own rules, own controls and rulesets, as of one moment",
  access: 'read',
  response: wholePolicySchema,
});

const pushSchema = z
  .strictObject({
    baseline: baselineConfigSchema.optional().describe('The draft.'),
    rules: listOf(z.strictObject({ id, yaml: ruleYaml })),
    controls: listOf(z.strictObject({ id, yaml: controlYaml })),
    rulesets: listOf(z.strictObject({ id, content: rulesetContentSchema })),
    delete: listOf(z.strictObject({ kind: kind.exclude(['baseline']), id })),
  })
  .describe('What it neither holds nor deletes stays as it is.');
export type PolicyPush = z.output<typeof pushSchema>;

const pushProblemSchema = z.object({
  kind,
  id: z.string().describe('`draft` for the Baseline.'),
  field: z.string().describe('Within that item. Empty for all of it.'),
  line: z.int().nullable().describe("In a rule's or control's YAML."),
  message: z.string(),
  ids: z.array(z.string()).describe('The rules and controls that the field names.'),
});
export type PushProblem = z.output<typeof pushProblemSchema>;

const pushChangeSchema = z.object({
  kind,
  id: z.string(),
  change: z
    .enum(['added', 'changed', 'reworded', 'removed'])
    .describe('`reworded`: only its comments or spelling differ.'),
  at_once: z.string().nullable().describe('What it does to downloads without an Enforce, if anything.'),
});
export type PushChange = z.output<typeof pushChangeSchema>;

const pushReportSchema = z.object({
  changes: z.array(pushChangeSchema),
  problems: z.array(pushProblemSchema).describe('A push with any is refused.'),
  warnings: z.array(z.string()),
  enforce: draftCheckSchema
    .pick({ changes: true, fix_effects: true })
    .describe('What an Enforce after the push would do.'),
});
export type PushReport = z.output<typeof pushReportSchema>;

export const checkPolicyPush = defineRoute({
  method: 'POST',
  path: '/orgs/:org/policy/check',
  summary: 'Find all the problems and the effects of a push, without saving it',
  access: 'read',
  body: pushSchema,
  maxBodyBytes: policyLimits.pushBodyBytes,
  response: pushReportSchema,
});

export const pushPolicy = defineRoute({
  method: 'POST',
  path: '/orgs/:org/policy/push',
  summary: 'Save and delete the draft, own rules, own controls and rulesets: all of it, or nothing',
  access: 'policy:write',
  conditional: true,
  body: pushSchema,
  maxBodyBytes: policyLimits.pushBodyBytes,
  response: pushReportSchema.extend({ etag }),
});
