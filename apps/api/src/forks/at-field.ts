import { Refusal } from '@forkless/model';
import { invalid } from '../core';

/** A refusal that would only come again is the fault of the field that `read` reads. */
export async function atField<T>(field: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof Refusal && !error.passing ? invalid(field, error.message) : error;
  }
}
