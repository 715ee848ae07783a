export { catalogDigest } from './catalog-digest';
export * from './controls';
export { encodeExtract, type SchemaBody } from './provider-schemas/extract-format';
export {
  extractPath,
  providerSchemas,
  providerSchemasDigest,
  schemaProviders,
} from './provider-schemas/provider-schemas';
export { builtInRules, COMPILED_RULES, findBuiltInRule } from './rules/built-in-rules';
export { parseRuleFile } from './rules/parse-rule-file';
export { ruleExample, type RuleExample } from './rules/rule-example';
export { RuleFileError } from './rules/rule-file-error';
export { readRuleFiles } from './rules/rule-files';
