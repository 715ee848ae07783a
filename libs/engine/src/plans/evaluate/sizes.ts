import { remembered } from '../maps';
import { ANYTHING, isList, Unknown, type Value } from '../values/value';
import type { Context } from './evaluate';

/** A value may hold the same part twice, and so double with each local at no cost. Reading it would never end. */
const MAX_SIZE = 1_000_000;
const CHARACTERS_PER_STEP = 16;

const sizes = new WeakMap<object, number>();

function partsOf(value: Value): readonly Value[] {
  if (value instanceof Map) return [...(value as ReadonlyMap<string, Value>).values()];
  // Nothing reads through a value that is merely computed from others.
  if (value instanceof Unknown) return value.constructor === Unknown ? [] : value.from;
  return isList(value) ? value : [];
}

/** The value, if the work of making it is allowed. A value that was made before costs nothing. */
export function paid(value: Value, { module }: Context): Value {
  let steps = typeof value === 'string' ? value.length / CHARACTERS_PER_STEP : 0;
  const sizeOf = (part: Value): number => {
    if (typeof part !== 'object' || part === null)
      return typeof part === 'string' ? 1 + part.length / CHARACTERS_PER_STEP : 1;
    return remembered(sizes, part, () =>
      partsOf(part).reduce<number>((size, inner) => (steps++, size + sizeOf(inner)), 1),
    );
  };
  return sizeOf(value) <= MAX_SIZE && module.spend(steps) ? value : ANYTHING;
}
