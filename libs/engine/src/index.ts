export { globsOverlap, matchesGlob } from './glob';
export type * from './model/outcomes';
export type * from './model/package-files';
export type * from './model/patch';
export type * from './model/provider-schemas';
export { ruleDefinitionSchema } from './rules/rule-definition';
export type { ParamDefinition, ParamValue, RuleDefinition } from './rules/rule-definition';
