export * from './baseline';
export * from './catalog';
export {
  MAX_POLICY_ENTRIES,
  MAX_RULES_PER_REQUEST,
  type PolicyProblem,
  type RuleEntry,
  ruleEntrySchema,
} from './common';
export * from './hosts';
export * from './impact';
export * from './module-versions';
export * from './own-rules';
export * from './previews';
export * from './rulesets';
export * from './waivers';
export * from './verify';
