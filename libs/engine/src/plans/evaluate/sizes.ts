import { ANYTHING, isList, Referring, Unknown, type Value } from '../values/value';
import type { Surroundings } from './context';

const CHARACTERS_PER_STEP = 16;

/**
 * The value, if work as large as it is still allowed. A value may hold the same part twice, and so double with each
 * local at no cost, but reading it would never end.
 */
export const paid = (value: Value, module: Surroundings): Value => (pays(value, module) ? value : ANYTHING);

function pays(value: Value, module: Surroundings): boolean {
  if (!module.spend(typeof value === 'string' ? value.length / CHARACTERS_PER_STEP : 0.25)) return false;
  for (const part of partsOf(value)) if (!pays(part, module)) return false;
  return true;
}

const NONE: readonly Value[] = [];

function partsOf(value: Value): Iterable<Value> {
  if (value instanceof Map) return (value as ReadonlyMap<string, Value>).values();
  // Nothing reads through a value that is merely computed from others.
  if (value instanceof Unknown)
    return value.constructor === Unknown || value instanceof Referring ? NONE : value.from;
  return isList(value) ? value : NONE;
}
