import type { Problem } from '@forkless/contracts';
import { z } from 'zod';

type FieldErrors = NonNullable<Problem['errors']>;

interface Extra {
  readonly errors?: FieldErrors;
  readonly retryAfterSeconds?: number;
  /** The `error` of RFC 6749, for a refusal at the token endpoint. */
  readonly oauthError?: 'invalid_request' | 'invalid_grant';
}

/** A refusal. Its message names the cause and the cure, and the caller reads it. */
export class ProblemError extends Error {
  override readonly name = 'ProblemError';

  constructor(
    readonly status: number,
    detail: string,
    readonly extra: Extra = {},
  ) {
    super(detail);
  }
}

export const invalidFields = (errors: FieldErrors): ProblemError =>
  new ProblemError(400, errors.map(({ field, message }) => `${field}: ${message}`).join('; '), { errors });

export const invalid = (field: string, message: string): ProblemError => invalidFields([{ field, message }]);

export const bodyTooLarge = (maxBytes: number): ProblemError =>
  new ProblemError(413, `The request's body is past the limit of ${maxBytes / 2 ** 20} MiB.`);

/** Also for another tenant's object, in the same words. */
export const notFound = (what: string): ProblemError =>
  new ProblemError(404, `There is no ${what}, or you have no access to it.`);

const uuid = z.guid();

/** A path parameter that must be a UUID. Anything else names nothing. */
export function asId(text: string, what: string): string {
  if (!uuid.safeParse(text).success) throw notFound(`${what} "${text}"`);
  return text.toLowerCase();
}
