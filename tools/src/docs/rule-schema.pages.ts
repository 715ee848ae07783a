import { ruleDefinitionSchema } from '@forkless/engine';
import { z } from 'zod';

export function pages(): Record<string, string> {
  // Draft 7 is what editors' YAML support reads.
  const schema = z.toJSONSchema(ruleDefinitionSchema, { io: 'input', target: 'draft-7' });
  return {
    'docs/schemas/rule.schema.json': `${JSON.stringify({ ...schema, title: 'Forkless rule' }, null, 2)}\n`,
  };
}
