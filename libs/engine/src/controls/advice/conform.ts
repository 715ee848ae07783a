import { constantOf, type Code } from '../code/code';
import { evaluate } from '../code/evaluate';
import { isList, isObject, type Value } from '../code/functions';

/** The value as a variable of this type holds it: with the optional attributes that it lacks filled in. */
export function conform(value: Value, type: Code | undefined): Value {
  const [inner, fallback] = type?.kind === 'call' ? type.args : [];
  if (type?.kind !== 'call' || !inner) return value;
  if (type.name === 'optional') return conform(value ?? (fallback ? evaluate(fallback) : null), inner);
  if (isList(value)) return type.name === 'tuple' ? value : value.map((item) => conform(item, inner));
  if (!isObject(value)) return value;
  if (inner.kind !== 'object') return new Map([...value].map(([key, item]) => [key, conform(item, inner)]));
  const attributes = inner.items.map((item) => [String(constantOf(item.key)), item.value] as const);
  return new Map(attributes.map(([name, itemType]) => [name, conform(value.get(name) ?? null, itemType)]));
}
