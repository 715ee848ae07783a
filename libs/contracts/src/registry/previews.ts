import {
  changeSchema,
  controlDetailSchema,
  controlModeSchema,
  controlParamsSchema,
  editCountSchema,
  fileDiffSchema,
  MAX_POLICY_ENTRIES,
  MAX_RULES_PER_REQUEST,
  policyId,
  ruleEntries,
  ruleOutcomeSchema,
  rulesetContentSchema,
} from '@forkless/model';
import { z } from 'zod';
import { defineRoute } from '../route';
import { controlYaml, policyLimits, ruleYaml } from './common';

const outcomeSchema = z.object({
  outcome: ruleOutcomeSchema,
  title: z.string(),
  caution: z.string().nullable(),
  message: z.string().nullable(),
  changes: z.array(changeSchema),
});

const ruleResultSchema = outcomeSchema.extend({
  defined_by: z.enum(['built-in', 'organization']).optional(),
  edits: z.array(editCountSchema).optional().describe('What each edit matched. An older build lacks it.'),
});
export type PreviewOutcome = z.output<typeof ruleResultSchema>;

const controlOutcomeSchema = outcomeSchema.extend(controlDetailSchema.shape);
export type PreviewControl = z.output<typeof controlOutcomeSchema>;

export const previewResultSchema = z.object({
  module: z.string(),
  version: z.string(),
  servable: z.boolean().describe('False when a download with the same policy would be refused.'),
  error: z.string().nullable().describe('Why it would be refused.'),
  outcomes: z.record(z.string(), ruleResultSchema).describe('By rule id.'),
  controls: z.record(z.string(), controlOutcomeSchema).describe('By control id.'),
  files: z.array(fileDiffSchema.pick({ path: true, unified: true, executable: true })),
  warnings: z.array(z.string()),
  warning_codes: z.array(z.string()).describe('Of each warning in turn, such as `rule_partly_applied`.'),
});
export type PreviewResult = z.output<typeof previewResultSchema>;

const idList = z.union([z.string(), z.array(z.string())]).optional();

export const previewRules = defineRoute({
  method: 'GET',
  path: '/modules/:ns/:name/:provider/:version/rules/preview',
  summary: 'Preview rules and a framework on a public module, and wait for the result',
  access: 'public',
  query: z.strictObject({
    rules: idList.describe('Rule ids, comma-separated or repeated.'),
    add_rules: idList.describe('The same as `rules`.'),
    framework: z.string().optional(),
    disable: idList,
    controls: idList.describe('Single controls.'),
    mode: controlModeSchema.optional(),
    fix: z.stringbool().optional(),
    param: idList.describe('`CONTROL.NAME=VALUE`, repeated for each.'),
  }),
  response: previewResultSchema,
});

export const previewSchema = z.object({
  id: z.string(),
  status: z.enum(['running', 'done', 'failed']),
  stage: z.string().describe('What is going on, such as `queued` or `fetching`.'),
  version: z.string().describe('The release that is previewed.'),
  error: z.string().nullable().describe('Why there is no result.'),
  result: previewResultSchema.nullable(),
});
export type Preview = z.output<typeof previewSchema>;

const sourceOffer = z.object({
  source: z.string().nullable().describe('Null when no source in this form downloads what is previewed.'),
  reason: z.string().nullable().describe('Why there is none, and what to do.'),
});

const startedPreviewSchema = previewSchema.extend({
  sources: z
    .object({ registry: sourceOffer.describe("It goes with the preview's `version`."), url: sourceOffer })
    .describe('The source lines that download exactly this preview, if its result is `servable`.'),
  version_notes: z
    .array(z.string())
    .optional()
    .describe('That the version is deprecated or hidden, or why a newer one was passed over.'),
});
export type StartedPreview = z.output<typeof startedPreviewSchema>;
export type PreviewSources = StartedPreview['sources'];

const previewRequest = z.strictObject({
  module: z.string().max(300).describe('`namespace/name/provider`.'),
  version: z
    .string()
    .max(200)
    .optional()
    .describe('Absent: the latest stable release that the Baseline allows.'),
  rules: ruleEntries(MAX_RULES_PER_REQUEST).default([]),
  framework: policyId.optional(),
  disable: z.array(policyId).max(MAX_RULES_PER_REQUEST).default([]),
  controls: z.array(policyId).max(MAX_POLICY_ENTRIES).optional().describe('Single controls.'),
  mode: controlModeSchema.optional(),
  fix: z.boolean().optional(),
  params: z
    .record(policyId, controlParamsSchema)
    .refine(
      (all) => Object.keys(all).length <= MAX_POLICY_ENTRIES,
      `is past the limit of ${MAX_POLICY_ENTRIES} controls`,
    )
    .optional()
    .describe("By control id, that control's parameters."),
});

export const startPreview = defineRoute({
  method: 'POST',
  path: '/previews',
  summary: 'Start a preview of a public module. Poll it while it is `running`',
  access: 'public',
  status: 202,
  body: previewRequest,
  response: startedPreviewSchema,
});

export const getPreview = defineRoute({
  method: 'GET',
  path: '/previews/:id',
  summary: "Read a public preview's progress or result",
  access: 'public',
  response: previewSchema,
});

export const startOrgPreview = defineRoute({
  method: 'POST',
  path: '/orgs/:org/previews',
  summary: "Start a preview with the organization's Baseline, rules and upstreams",
  access: 'read',
  status: 202,
  body: previewRequest.extend({
    baseline: z.enum(['none', 'enforced', 'draft']).default('none').describe('What `rules` are added to.'),
    ruleset: z.string().toLowerCase().max(100).optional(),
    ruleset_content: rulesetContentSchema
      .optional()
      .describe('An unsaved ruleset. It is applied, in place of the saved one that `ruleset` names.'),
    rule_yaml: ruleYaml
      .optional()
      .describe('An unsaved own rule. It is applied; name it in `rules` to give it parameters.'),
    control_yaml: controlYaml.optional().describe('An unsaved own control. It is applied.'),
  }),
  maxBodyBytes: policyLimits.ruleBodyBytes,
  response: startedPreviewSchema,
});

export const getOrgPreview = defineRoute({
  method: 'GET',
  path: '/orgs/:org/previews/:id',
  summary: "Read the progress or result of an organization's preview",
  access: 'read',
  response: previewSchema,
});
