import { z } from 'zod';
import { controlSettingsSchema } from './control-settings';
import { freeText, MAX_POLICY_ENTRIES, moduleGlob, policyId, ruleEntries } from './entries';

const MAX_BASELINE_RULES = 200;

const ids = z.array(policyId).max(MAX_POLICY_ENTRIES);

export const baselineConfigSchema = z.strictObject({
  rules: ruleEntries(MAX_BASELINE_RULES),
  frameworks: ids.default([]).describe('Labels of frameworks that every host requires.'),
  controls: ids.default([]).describe('Single controls that every host requires.'),
  ...controlSettingsSchema.shape,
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

export const baselineChangeSchema = z.object({
  kind: z.enum(['rule', 'rule_definition', 'framework', 'control', 'setting', 'remedy']),
  id: z.string(),
  change: z.enum(['added', 'removed', 'changed']),
  before: z.unknown(),
  after: z.unknown(),
  summary: z.string(),
});
export type BaselineChange = z.output<typeof baselineChangeSchema>;
