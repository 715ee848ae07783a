export const UNKNOWN = Symbol('unknown');

export type Value =
  string | number | boolean | null | typeof UNKNOWN | readonly Value[] | ReadonlyMap<string, Value>;

export function isList(value: Value | undefined): value is readonly Value[] {
  return Array.isArray(value);
}

export function isObject(value: Value | undefined): value is ReadonlyMap<string, Value> {
  return value instanceof Map;
}

export function isPrimitive(value: Value | undefined): value is string | number | boolean {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
}

export function toBool(value: Value | undefined): boolean | typeof UNKNOWN {
  if (value === true || value === 'true' || value === '1') return true;
  return value === false || value === 'false' || value === '0' ? false : UNKNOWN;
}

export function toNumber(value: Value | undefined): number | typeof UNKNOWN {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : UNKNOWN;
}

export function equals(a: Value, b: Value): boolean | typeof UNKNOWN {
  if (a === UNKNOWN || b === UNKNOWN) return UNKNOWN;
  const [aIsCollection, bIsCollection] = [a, b].map((value) => value !== null && !isPrimitive(value));
  return aIsCollection && bIsCollection ? UNKNOWN : a === b;
}

function contains(list: Value | undefined, wanted: Value): Value {
  if (!isList(list)) return UNKNOWN;
  const answers = list.map((item) => equals(item, wanted));
  return answers.includes(true) || (answers.includes(UNKNOWN) ? UNKNOWN : false);
}

function flatten(value: Value): Value[] {
  return isList(value) ? value.flatMap(flatten) : [value];
}

/** Terraform's functions, as far as checks use them. Whatever is in doubt is unknown, and left to the plan. */
export const functions: ReadonlyMap<string, (...args: Value[]) => Value> = new Map(
  Object.entries({
    anytrue: (list) => contains(list, true),
    coalesce: (...args) => {
      const first = args.find((value) => value !== null && value !== '');
      if (!isPrimitive(first) || !args.every((value) => value === null || isPrimitive(value))) return UNKNOWN;
      return args.some((value) => typeof value === 'string') ? String(first) : first;
    },
    contains,
    flatten: (list) => (isList(list) && !flatten(list).includes(UNKNOWN) ? flatten(list) : UNKNOWN),
    keys: (object) => (isObject(object) ? [...object.keys()].sort() : UNKNOWN),
    length: (value) => (isList(value) ? value.length : isObject(value) ? value.size : UNKNOWN),
    tobool: toBool,
    tonumber: toNumber,
  } satisfies Record<string, (...args: Value[]) => Value>),
);
