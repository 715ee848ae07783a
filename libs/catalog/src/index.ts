export * from './controls';
export { encodeExtract, type SchemaBody } from './provider-schemas/extract-format';
export {
  extractPath,
  providerSchemas,
  providerSchemasDigest,
  schemaProviders,
} from './provider-schemas/provider-schemas';
export { builtInRules, findBuiltInRule } from './rules/built-in-rules';
export { parseRuleFile, RuleFileError } from './rules/parse-rule-file';
