import { manifestSchema } from '@forkless/model';
import { z } from 'zod';

export function pages(): Record<string, string> {
  // As input, the schema admits fields that a later version adds.
  const schema = z.toJSONSchema(manifestSchema.meta({ title: 'Forkless manifest' }), { io: 'input' });
  return { 'docs/schemas/manifest.schema.json': `${JSON.stringify(schema, null, 2)}\n` };
}
