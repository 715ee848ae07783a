import { z } from 'zod';
import { controlSettingsSchema } from './control-settings';
import { freeText, MAX_POLICY_ENTRIES, MAX_RULES_PER_REQUEST, policyId, ruleEntries } from './entries';

export const rulesetContentSchema = z.strictObject({
  description: freeText(2000).default(''),
  rules: ruleEntries(MAX_RULES_PER_REQUEST),
  disable: z.array(policyId).max(MAX_POLICY_ENTRIES).default([]),
  ...controlSettingsSchema.shape,
});
export type RulesetContent = z.output<typeof rulesetContentSchema>;
