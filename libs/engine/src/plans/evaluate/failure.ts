import { isPrimitive, oneOf, OneOf, Unknown, type Value } from '../values/value';

/** What surely is an error, such as an absent attribute. There is one, since `try` meets many and needs no stack. */
const FAILURE = new Error('An expression failed');

export function fail(): never {
  throw FAILURE;
}

/** Undefined where the expression fails. */
export function attempted(compute: () => Value): Value | undefined {
  try {
    return compute();
  } catch (error) {
    if (error === FAILURE) return undefined;
    throw error;
  }
}

/** Choices within choices multiply. */
export const MAX_OPTIONS = 16;

/** `compute` of the value, or of each of its options. */
export function ofEachOption(value: Value, compute: (value: Value) => Value): Value {
  if (!(value instanceof OneOf)) return compute(value);
  if (value.options.length > MAX_OPTIONS) return new Unknown([value]);
  const results = value.options.map((option) => attempted(() => compute(option)));
  return results.every((result) => result !== undefined) ? oneOf(results) : new Unknown([value]);
}

export const textOf = (value: Value | undefined): string => (isPrimitive(value) ? String(value) : fail());
