import { ruleDefinitionSchema, type RuleDefinition } from '@forkless/engine';
import { parseDefinition } from './parse-definition';

export const parseRuleFile = (text: string, fileName?: string): RuleDefinition =>
  parseDefinition(
    { noun: 'rule', fields: 'id, title and edits', schema: ruleDefinitionSchema },
    text,
    fileName,
  );
