import { toBool, toNumber } from '../../controls/code/functions';
import { entriesOf } from '../values/collections';
import { canEqual, isNeverEmpty } from '../values/texts';
import { Attribute, isFields, isList, isPrimitive, Listing, Unknown, type Value } from '../values/value';
import { fail, ofEachOption } from './failure';

/** Undefined where it is unknown. */
export function boolOf(value: Value): boolean | undefined {
  if (value instanceof Unknown) return undefined;
  const truth = isPrimitive(value) && toBool(value);
  return isPrimitive(value) && typeof truth === 'boolean' ? truth : fail();
}

export function numberOf(value: Value | undefined): number {
  const number = isPrimitive(value) && toNumber(value);
  return typeof number === 'number' ? number : fail();
}

export function equals(a: Value, b: Value): boolean | undefined {
  if (a instanceof Unknown) {
    if (b === null) return isNeverEmpty(a) || a instanceof Listing ? false : undefined;
    return a === b && a instanceof Attribute
      ? true
      : typeof b === 'string' && !canEqual(a, b)
        ? false
        : undefined;
  }
  if (b instanceof Unknown) return equals(b, a);
  if (a === null || b === null || isPrimitive(a) || isPrimitive(b)) return a === b;
  // Collections with the same items differ if their types do, which are not kept.
  return entriesOf(a).length === entriesOf(b).length ? undefined : false;
}

const ARITHMETIC = new Map<string, (a: number, b: number) => Value>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  ['%', (a, b) => a % b],
  ['<', (a, b) => a < b],
  ['<=', (a, b) => a <= b],
  ['>', (a, b) => a > b],
  ['>=', (a, b) => a >= b],
]);

export function operate(operator: string, left: Value, right: Value): Value {
  return ofEachOption(left, (a) => {
    if (operator === '==' || operator === '!=') {
      const isEqual = equals(a, right);
      return isEqual === undefined ? new Unknown([a, right]) : isEqual === (operator === '==');
    }
    if (a instanceof AtLeast && typeof right === 'number' && a.least > right && operator.startsWith('>'))
      return true;
    const apply = ARITHMETIC.get(operator);
    return !apply || a instanceof Unknown || right instanceof Unknown
      ? new Unknown([a, right])
      : apply(numberOf(a), numberOf(right));
  });
}

/** The length of a list, some of whose items are sure. */
export class AtLeast extends Unknown {
  constructor(
    readonly least: number,
    list: Value,
  ) {
    super([list]);
  }
}

export function member(collection: Value, key: Value): Value {
  return ofEachOption(collection, (object) =>
    ofEachOption(key, (name) => {
      if (object === null || isPrimitive(object) || name === null) return fail();
      if (!isPrimitive(name)) return new Unknown([object, name]);
      if (object instanceof Listing) {
        const found = object.entries.find((entry) => entry.isSure && entry.key === name);
        if (found) return found.value;
      }
      const value = isList(object)
        ? object[numberOf(name)]
        : isFields(object)
          ? object.get(String(name))
          : new Unknown([object]);
      return value === undefined ? fail() : value;
    }),
  );
}
