import type { Instance } from '../read/instances';
import { pairsOf } from '../values/collections';
import { ANYTHING, Attribute, isFields, isList, Unknown, type Value } from '../values/value';

/** A value that is made of more than this many could be any. */
const MAX_VALUES = 1000;

export interface Source {
  readonly instance: Instance;
  /** Undefined where the whole instance is read. */
  readonly attribute?: Attribute;
}

/** The instances whose unknown attributes a value is computed from. Undefined where they cannot all be told. */
export function sourcesOf(value: Value): Source[] | undefined {
  const sources: Source[] = [];
  const values = new Set([value]);
  for (const next of values) {
    if (next === ANYTHING || (next instanceof Map && next.size > MAX_VALUES)) return undefined;
    if (next instanceof Attribute) sources.push({ instance: next.instance, attribute: next });
    else if (isFields(next) && next.instance) sources.push({ instance: next.instance });
    else {
      const inner =
        next instanceof Unknown ? next.from : isFields(next) ? pairsOf(next).map(([, field]) => field) : next;
      if (isList(inner) && values.size + inner.length > MAX_VALUES) return undefined;
      if (isList(inner)) for (const part of inner) values.add(part);
    }
  }
  return sources;
}
