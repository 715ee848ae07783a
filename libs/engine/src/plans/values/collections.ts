import { remembered } from '../maps';
import {
  Attribute,
  Encoded,
  isFields,
  isList,
  Listing,
  OneOf,
  Text,
  Unknown,
  type Entry,
  type Fields,
  type Value,
} from './value';

const IS_SET = Symbol('is a set');

/** Marks a list as a set, whose keys are its items. */
export function asSet(items: readonly Value[]): readonly Value[] {
  return Object.assign(items, { [IS_SET]: true });
}

export const pairsOf = (fields: Fields): [string, Value][] =>
  [...fields.keys()].sort().map((key) => [key, fields.get(key) ?? null]);

export const entry = (value: Value, isSure = true): Entry => ({ key: new Unknown([value]), value, isSure });

const unsure = (entries: readonly Entry[]): Entry[] => entries.map((each) => ({ ...each, isSure: false }));

/** An object whose fields are worked out when they are first asked for. */
export function lazyFields(keys: () => Iterable<string>, get: (name: string) => Value | undefined): Fields {
  const fields = new Map<string, Value | undefined>();
  return { keys, get: (name) => remembered(fields, name, () => get(name)) };
}

/** What a loop over the collection meets. */
export function entriesOf(collection: Value): readonly Entry[] {
  if (isList(collection)) {
    const isSet = IS_SET in collection;
    return collection.map((value, i) => ({ key: isSet ? value : i, value, isSure: true }));
  }
  if (isFields(collection)) return pairsOf(collection).map(([key, value]) => ({ key, value, isSure: true }));
  if (collection instanceof Listing) return collection.entries;
  if (collection instanceof OneOf) return unsure(collection.options.flatMap(entriesOf));
  return collection instanceof Unknown ? [entry(new Unknown([collection]), false)] : [];
}

/** A list of the entries' values, which has a size only if all are sure. */
export function listOf(entries: readonly Pick<Entry, 'value' | 'isSure'>[]): Value {
  if (entries.every(({ isSure }) => isSure)) return entries.map(({ value }) => value);
  return new Listing(entries.map(({ value, isSure }) => entry(value, isSure)));
}

/** Whether the unknown value is surely text. */
export const isText = (value: Value): boolean =>
  value instanceof Text ||
  value instanceof Encoded ||
  (value instanceof Attribute && (value.traits.isNeverEmpty || value.traits.hasNoWildcard));

export type Item = Pick<Entry, 'value' | 'isSure'>;

/** As a control reads an argument: no item for null, one for what is no list, and lists within lists flattened. */
export function itemsOf(value: Value, isSure = true): Item[] {
  if (isList(value)) return value.flatMap((item) => itemIn(item, isSure));
  if (value instanceof Listing)
    return value.entries.flatMap((item) => itemIn(item.value, isSure && item.isSure));
  if (value instanceof OneOf) return value.options.flatMap((option) => itemsOf(option, false));
  return value === null ? [] : [{ value, isSure: isSure && (!(value instanceof Unknown) || isText(value)) }];
}

function itemIn(item: Value, isSure: boolean): Item[] {
  const isOne =
    item instanceof Unknown &&
    !(item instanceof Listing) &&
    !(item instanceof OneOf && item.options.some((option) => option === null || isList(option)));
  return isOne ? [{ value: item, isSure }] : itemsOf(item, isSure);
}

/** An object's field, which is null where the object lacks it. */
export function fieldOf(object: Value, name: string): Value {
  if (isFields(object)) return object.get(name) ?? null;
  if (object instanceof OneOf) return new OneOf(object.options.map((option) => fieldOf(option, name)));
  return object instanceof Unknown ? new Unknown([object]) : null;
}

/** The argument at a path, or a list of it where the path leads through nested blocks. */
export function valueAt(body: Value, path: string): Value {
  const [name = '', ...rest] = path.split('.');
  const value = fieldOf(body, name);
  if (rest.length === 0) return value;
  return listOf(itemsOf(value).map((block) => ({ ...block, value: valueAt(block.value, rest.join('.')) })));
}
