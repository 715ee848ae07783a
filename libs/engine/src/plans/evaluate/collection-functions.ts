import { asSet, entriesOf, isText, listOf, pairsOf, type Item } from '../values/collections';
import { isNeverEmpty, keyOf } from '../values/texts';
import { isFields, isList, isPrimitive, Listing, oneOf, OneOf, Unknown, type Value } from '../values/value';
import type { Apply } from './context';
import { fail, MAX_OPTIONS, textOf } from './failure';
import { AtLeast, boolOf, equals, member, numberOf } from './operators';

const MAX_RANGE = 1024;
const MAX_PRODUCT = 100_000;

/** Modules tell a list from text by such a failure, as in `try(tolist(x), [x])`. */
const listIn = (value: Value | undefined): Value =>
  isList(value) || (value instanceof Unknown && !isText(value)) ? value : fail();

const mapIn = (value: Value | undefined): Value =>
  isFields(value) || (value instanceof Unknown && !isText(value)) ? value : fail();

const entriesIn = (list: Value | undefined): readonly Item[] => entriesOf(listIn(list));

/** A function of a list of known size. */
const ofList =
  (apply: (list: readonly Value[], ...more: Value[]) => Value | undefined): Apply =>
  ([given, ...more]) => {
    const list = listIn(given);
    return isList(list) && !more.some((arg) => arg instanceof Unknown) ? apply(list, ...more) : undefined;
  };

const ofNumbers =
  (apply: (...numbers: number[]) => Value | undefined): Apply =>
  (args) =>
    args.every(isPrimitive) ? apply(...args.map(numberOf)) : undefined;

const same: Apply = ([value]) => value;

function distinct(items: readonly Item[]): Item[] {
  const keyed = items.map((item) => [(item.isSure ? keyOf(item.value) : undefined) ?? item, item] as const);
  return [...new Map(keyed).values()];
}

export function toSet(list: Value): Value {
  if (!isList(list)) return list;
  const items = distinct(entriesOf(list)).map(({ value }) => value);
  return asSet(items.every((item) => typeof item === 'string') ? items.sort() : items);
}

/** An unknown item may be a list itself. */
function flattened(value: Value, isSure: boolean): Item[] {
  if (isList(value)) return value.flatMap((item) => flattened(item, isSure));
  if (value instanceof Listing)
    return value.entries.flatMap((item) => flattened(item.value, isSure && item.isSure));
  if (value instanceof OneOf && !value.options.every((option) => isPrimitive(option) || isText(option)))
    return value.options.flatMap((option) => flattened(option, false));
  return [
    { value, isSure: isSure && (!(value instanceof Unknown) || value instanceof OneOf || isText(value)) },
  ];
}

function someAre(list: Value | undefined, holds: (value: Value) => boolean | undefined): boolean | undefined {
  const answers = entriesIn(list).map(({ value, isSure }) =>
    isSure ? holds(value) : holds(value) === false ? false : undefined,
  );
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
}

/** The first value that is surely there, or any of the doubtful ones before it. */
function firstOf(values: readonly Value[], isThere: (value: Value) => boolean | undefined): Value {
  const at = values.findIndex((value) => isThere(value) === true);
  const options = values.slice(0, at < 0 ? undefined : at + 1).filter((value) => isThere(value) !== false);
  return options.length > 0 ? oneOf(options) : fail();
}

const ofSets =
  (keeps: (isInOthers: boolean[]) => boolean): Apply =>
  (sets) => {
    if (!sets.every(isList) || !sets.flat().every(isPrimitive)) return undefined;
    const [first = [], ...others] = sets.map((set) => new Set(set));
    return toSet([...first].filter((item) => keeps(others.map((other) => other.has(item)))));
  };

export const collectionFunctions: Readonly<Record<string, Apply>> = {
  alltrue: ([list]) => {
    const hasFalse = someAre(list, (item) =>
      item instanceof Unknown ? undefined : item === null || !boolOf(item),
    );
    return hasFalse === undefined ? undefined : !hasFalse;
  },
  anytrue: ([list]) => someAre(list, (item) => item !== null && boolOf(item)),
  ceil: ofNumbers(Math.ceil),
  coalesce: (args) =>
    firstOf(args, (value) => isNeverEmpty(value) || (value instanceof Unknown ? undefined : false)),
  coalescelist: (lists) => firstOf(lists, (list) => someAre(list ?? [], () => true)),
  compact: ([list]) =>
    listOf(
      entriesIn(list)
        .filter(({ value }) => value !== null && value !== '')
        .map(({ value, isSure }) => ({ value, isSure: isSure && isNeverEmpty(value) })),
    ),
  concat: (lists) => listOf(lists.flatMap(entriesIn)),
  contains: ([list, wanted = null]) => someAre(list, (item) => equals(item, wanted)),
  distinct: ([list]) => listOf(distinct(entriesIn(list))),
  element: ofList((list, index) =>
    member(list, list.length > 0 ? ((numberOf(index) % list.length) + list.length) % list.length : fail()),
  ),
  flatten: ([list]) => listOf(flattened(listIn(list), true)),
  floor: ofNumbers(Math.floor),
  index: ofList((list, wanted) =>
    list.every(isPrimitive) && isPrimitive(wanted)
      ? list.includes(wanted)
        ? list.indexOf(wanted)
        : fail()
      : undefined,
  ),
  keys: ([map]) => (isFields(map) ? [...map.keys()].sort() : new Unknown([mapIn(map)])),
  length: ([value = null]) => {
    if (isList(value)) return value.length;
    if (value instanceof Listing)
      return new AtLeast(value.entries.filter(({ isSure }) => isSure).length, value);
    if (value instanceof Unknown) return new AtLeast(Number(isText(value) && isNeverEmpty(value)), value);
    return isFields(value) ? [...value.keys()].length : [...textOf(value)].length;
  },
  lookup: ([map = null, key, fallback]) => {
    if (!isFields(map)) return map === null ? fail() : undefined;
    if (key instanceof Unknown && fallback !== undefined && [...map.keys()].length <= MAX_OPTIONS)
      return oneOf([...pairsOf(map).map(([, value]) => value), fallback], key);
    if (!isPrimitive(key)) return undefined;
    const value = map.get(String(key));
    const found = value === undefined ? (fallback === undefined ? fail() : fallback) : value;
    // To Terraform it is unknown if any other item is, so its plan no longer shows which option it took.
    return found instanceof OneOf ? oneOf(found.options) : found;
  },
  max: ofNumbers(Math.max),
  merge: (maps) =>
    maps.every((map) => map === null || isFields(map))
      ? new Map(maps.flatMap((map) => (map ? pairsOf(map) : [])))
      : undefined,
  min: ofNumbers(Math.min),
  nonsensitive: same,
  one: ofList((list) => (list.length > 1 ? fail() : (list[0] ?? null))),
  range: ofNumbers((first = 0, second, step) => {
    const [start, end] = second === undefined ? [0, first] : [first, second];
    const stride = step ?? (end < start ? -1 : 1);
    const length = Math.ceil((end - start) / stride);
    return length <= MAX_RANGE ? Array.from({ length }, (_, i) => start + i * stride) : undefined;
  }),
  reverse: ofList((list) => list.toReversed()),
  sensitive: same,
  setintersection: ofSets((found) => !found.includes(false)),
  setproduct: (lists) =>
    lists.every(isList) && lists.reduce((size, list) => size * list.length, 1) <= MAX_PRODUCT
      ? lists.reduce<Value[][]>(
          (rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])),
          [[]],
        )
      : undefined,
  setsubtract: ofSets((found) => !found.includes(true)),
  setunion: (sets) => toSet(listOf(sets.flatMap(entriesIn))),
  slice: ofList((list, start, end) =>
    numberOf(end) > list.length ? fail() : list.slice(numberOf(start), numberOf(end)),
  ),
  sort: ([list]) =>
    isList(list) && list.every(isPrimitive)
      ? list.map(String).sort()
      : new Listing(entriesOf(list ?? fail()).map((item) => ({ ...item, key: new Unknown([item.value]) }))),
  tobool: ([value = null]) => (value === null ? null : boolOf(value)),
  tolist: ([list]) => (list === null ? null : isList(list) ? [...list] : listIn(list)),
  tomap: ([map]) => (map === null ? null : mapIn(map)),
  tonumber: ([value = null]) => (value === null || value instanceof Unknown ? value : numberOf(value)),
  toset: ([list]) => (list === null ? null : toSet(listIn(list))),
  values: ([map]) => listOf(entriesOf(mapIn(map))),
  zipmap: ofList((keys, values) =>
    keys.every(isPrimitive) && isList(values)
      ? new Map(keys.map((key, i) => [String(key), values[i] ?? null]))
      : undefined,
  ),
};
