import { constantOf, type Code } from '../../controls/code/code';
import { toBool, toNumber } from '../../controls/code/functions';
import { pairsOf } from '../values/collections';
import { isFields, isList, isPrimitive, Listing, oneOf, OneOf, type Value } from '../values/value';
import { toSet } from './collection-functions';
import type { Context } from './context';
import { valueOf } from './evaluate';

/** A variable's value in its declared type, with the defaults of `optional` attributes. */
export function converted(value: Value, type: Code | undefined, context: Context): Value {
  if (value instanceof OneOf)
    return oneOf(
      value.options.map((option) => converted(option, type, context)),
      value.cause,
    );
  if (type?.kind === 'variable' && isPrimitive(value)) {
    const result =
      type.name === 'string'
        ? String(value)
        : type.name === 'number'
          ? toNumber(value)
          : type.name === 'bool'
            ? toBool(value)
            : value;
    return typeof result === 'symbol' ? value : result;
  }
  if (type?.kind !== 'call') return value;
  const [inner, fallback] = type.args;
  const item = (each: Value): Value => converted(each, inner, context);
  if (type.name === 'optional') return item(value === null && fallback ? valueOf(fallback, context) : value);
  if (type.name === 'object' && inner?.kind === 'object' && isFields(value)) {
    const names = inner.items.map(({ key, value: of }) => [String(constantOf(key)), of] as const);
    return new Map(names.map(([name, of]) => [name, converted(value.get(name) ?? null, of, context)]));
  }
  if (type.name === 'tuple' && inner?.kind === 'tuple' && isList(value))
    return value.map((each, i) => converted(each, inner.items[i], context));
  if (!['list', 'set', 'map'].includes(type.name)) return value;
  if (value instanceof Listing)
    return new Listing(value.entries.map((entry) => ({ ...entry, value: item(entry.value) })));
  if (isFields(value)) return new Map(pairsOf(value).map(([key, field]) => [key, item(field)]));
  return isList(value) ? (type.name === 'set' ? toSet(value.map(item)) : value.map(item)) : value;
}
