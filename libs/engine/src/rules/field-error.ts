import { HclSyntaxError } from '@forkless/hcl';
import { EditError } from '../errors';

/** A fault in one field of an edit. */
export class FieldError extends EditError {
  constructor(
    readonly field: readonly (string | number)[],
    readonly reason: string,
    options?: ErrorOptions,
  ) {
    super(`${field.join('.')}: ${reason}`, options);
  }
}

export function inField<T>(field: FieldError['field'], work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof HclSyntaxError) {
      const cure = ['value', 'values', 'expect'].includes(String(field[1]))
        ? `. Text needs both kinds of quotes: '"30m"'`
        : '';
      throw new FieldError(field, `this is no valid HCL, at its line ${error.line}: ${error.reason}${cure}`);
    }
    throw error instanceof EditError ? new FieldError(field, error.message, { cause: error }) : error;
  }
}
