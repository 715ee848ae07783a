import type { z } from 'zod';

/** A refusal whose message is meant for the person who asked. */
export class AccountError extends Error {
  override readonly name = 'AccountError';

  constructor(
    readonly kind: 'invalid' | 'taken' | 'unknown',
    readonly field: string,
    message: string,
  ) {
    super(message);
  }
}

export function parseField(schema: z.ZodType<string>, field: string, text: string): string {
  const parsed = schema.safeParse(text);
  if (parsed.success) return parsed.data;
  throw new AccountError('invalid', field, `The ${field} "${text}" ${parsed.error.issues[0]?.message}.`);
}
