import { FAILED, isWhollyKnown, sortedEntries, type Attempt, type Functions } from '../code/evaluate';
import { functions, isList, isObject, isPrimitive, toBool, UNKNOWN, type Value } from '../code/functions';
import { matchesPattern } from '../pattern';

type Apply = (...args: Value[]) => Attempt;

/** A function that fails on null, and is unknown for what `apply` does not take. */
const of =
  <T extends Value>(
    takes: (value: Value) => value is T,
    apply: (value: T, ...more: Value[]) => Attempt,
  ): Apply =>
  (value = null, ...more) =>
    value === null ? FAILED : takes(value) ? apply(value, ...more) : UNKNOWN;

const ofText = (apply: (text: string) => Value): Apply => of(isPrimitive, (value) => apply(String(value)));

const same: Apply = (value = null) => value;

/**
 * The functions that modules wrap their inputs in. They ignore Terraform's type conversions, so they serve advice
 * and previews alone, and never decide whether a check is written.
 */
export const estimatedFunctions: Functions = new Map<string, Apply>([
  ...functions,
  ...Object.entries<Apply>({
    alltrue: of(isList, (items) =>
      items.map(toBool).includes(false) ? false : isWhollyKnown(items) || UNKNOWN,
    ),
    coalesce: (...args) => args.find((value) => value !== null && value !== '') ?? FAILED,
    coalescelist: (...lists) => lists.find((list) => !isList(list) || list.length > 0) ?? FAILED,
    compact: of(isList, (items) =>
      isWhollyKnown(items) ? items.filter((item) => item !== null && item !== '') : UNKNOWN,
    ),
    concat: (...lists) => (lists.every(isList) ? lists.flat(1) : UNKNOWN),
    distinct: of(isList, (items) => (items.every(isPrimitive) ? [...new Set(items)] : UNKNOWN)),
    jsondecode: (text) => (text === UNKNOWN || (isPrimitive(text) && text !== '') ? UNKNOWN : FAILED),
    length: of(
      (value): value is Value => value !== UNKNOWN,
      (value) => (isObject(value) ? value.size : isList(value) ? value.length : String(value).length),
    ),
    lookup: of(isObject, (map, key, fallback = null) =>
      isPrimitive(key) ? (map.has(String(key)) ? (map.get(String(key)) ?? null) : fallback) : UNKNOWN,
    ),
    lower: ofText((text) => text.toLowerCase()),
    merge: (...maps) =>
      maps.every((map) => map === null || isObject(map))
        ? new Map(maps.flatMap((map) => [...(map ?? [])]))
        : UNKNOWN,
    one: of(isList, (items) => items[0] ?? null),
    regex: (pattern, text) => {
      const found =
        isPrimitive(pattern) && isPrimitive(text) ? matchesPattern(String(pattern), String(text)) : undefined;
      return found === undefined ? UNKNOWN : found ? '' : FAILED;
    },
    title: ofText((text) => text.replace(/\b[a-z]/g, (letter) => letter.toUpperCase())),
    tobool: (value = null) =>
      value === null ? null : isPrimitive(value) && toBool(value) === UNKNOWN ? FAILED : toBool(value),
    tolist: same,
    tomap: same,
    toset: of(isList, (items) => (items.length === 0 ? items : UNKNOWN)),
    tostring: (value = null) => (isPrimitive(value) ? String(value) : value),
    upper: ofText((text) => text.toUpperCase()),
    values: of(isObject, (map) => sortedEntries(map).map(([, value]) => value)),
  }),
]);
