import { constantOf, type Code, type CodeOf } from './code';
import {
  equals,
  functions,
  isList,
  isObject,
  isPrimitive,
  toBool,
  toNumber,
  UNKNOWN,
  type Value,
} from './functions';

/** Gives the value of `var.NAME` or `local.NAME`. */
export type Lookup = (address: string) => Value;

/** What surely is an error, such as an absent attribute. Only `try` and `can` make a value of it. */
export const FAILED = Symbol('failed');
export type Attempt = Value | typeof FAILED;

export type Functions = ReadonlyMap<string, (...args: Value[]) => Attempt>;

interface Context {
  readonly lookup: Lookup;
  readonly functions: Functions;
  readonly bound: ReadonlyMap<string, Value>;
  readonly budget: { steps: number };
}

/** Nested loops multiply. What takes longer than this is left to the plan. */
const MAX_STEPS = 2_000;

/** What can be told of an expression without a plan. */
export function evaluate(code: Code, lookup: Lookup = () => UNKNOWN, known: Functions = functions): Value {
  return valueOf(code, { lookup, functions: known, bound: new Map(), budget: { steps: MAX_STEPS } });
}

function valueOf(code: Code, context: Context): Value {
  const value = attempt(code, context);
  return value === FAILED ? UNKNOWN : value;
}

/** `combine` of the parts' values; an error in any part is an error. */
function withValues(
  parts: readonly Code[],
  context: Context,
  combine: (values: Value[]) => Attempt,
): Attempt {
  const values = parts.map((part) => attempt(part, context));
  return values.every((value) => value !== FAILED) ? combine(values) : FAILED;
}

function attempt(node: Code, context: Context): Attempt {
  if (context.budget.steps-- <= 0) return UNKNOWN;
  switch (node.kind) {
    case 'literal':
      return node.value;
    case 'variable':
      return context.bound.has(node.name) ? (context.bound.get(node.name) ?? null) : UNKNOWN;
    case 'attr':
      return node.object.kind === 'variable' && !context.bound.has(node.object.name)
        ? context.lookup(`${node.object.name}.${node.name}`)
        : member(attempt(node.object, context), node.name);
    case 'index':
      return member(attempt(node.object, context), valueOf(node.key, context));
    case 'tuple':
      return withValues(node.items, context, (items) => items);
    case 'object':
      return objectOf(node, context);
    case 'call':
      return call(node, context);
    case 'for':
      return loop(node, context);
    case 'binary':
      return binary(node.operator, valueOf(node.left, context), valueOf(node.right, context));
    case 'unary':
      return node.operator === '!' ? negated(toBool(valueOf(node.operand, context))) : UNKNOWN;
    case 'conditional':
      return choice(node, context);
    default:
      return UNKNOWN;
  }
}

function choice({ condition, whenTrue, whenFalse }: CodeOf<'conditional'>, context: Context): Attempt {
  const value = attempt(condition, context);
  if (value === FAILED || value === null) return FAILED;
  const holds = toBool(value);
  if (holds !== UNKNOWN) return attempt(holds ? whenTrue : whenFalse, context);
  const [a, b] = [valueOf(whenTrue, context), valueOf(whenFalse, context)];
  return typeof a === 'boolean' && a === b ? a : UNKNOWN;
}

function member(object: Attempt, key: Value): Attempt {
  if (object === FAILED || object === null) return FAILED;
  if (isList(object) && typeof key === 'number') return key in object ? (object[key] ?? null) : FAILED;
  if (!isObject(object) || !isPrimitive(key)) return UNKNOWN;
  return object.has(String(key)) ? (object.get(String(key)) ?? null) : FAILED;
}

function objectOf({ items }: CodeOf<'object'>, context: Context): Attempt {
  const keys = items.map(({ key }) => constantOf(key));
  if (!keys.every((key) => typeof key === 'string')) return UNKNOWN;
  const values = items.map(({ value }) => value);
  return withValues(values, context, (found) => new Map(keys.map((key, i) => [key, found[i] ?? null])));
}

export function isWhollyKnown(value: Value): boolean {
  return isList(value) || isObject(value) ? [...value.values()].every(isWhollyKnown) : value !== UNKNOWN;
}

function call({ name, args, expands }: CodeOf<'call'>, context: Context): Attempt {
  if (expands) return UNKNOWN;
  if (name !== 'try' && name !== 'can')
    return withValues(args, context, (values) => {
      const apply = context.functions.get(name);
      return apply ? apply(...values) : UNKNOWN;
    });
  for (const arg of args) {
    const value = attempt(arg, context);
    if (value === FAILED) continue;
    // What is unknown may hide an error, which would make `try` move on.
    return isWhollyKnown(value) ? name === 'can' || value : UNKNOWN;
  }
  return name === 'can' ? false : FAILED;
}

function loop(node: CodeOf<'for'>, context: Context): Value {
  const collection = valueOf(node.collection, context);
  if (node.grouped || !(isList(collection) || isObject(collection))) return UNKNOWN;
  const results: [key: Value, value: Value][] = [];
  for (const [key, item] of isList(collection) ? collection.entries() : sortedEntries(collection)) {
    const bound = new Map(context.bound).set(node.valueName, item);
    if (node.keyName) bound.set(node.keyName, key);
    const inner = { ...context, bound };
    const kept = node.condition ? toBool(valueOf(node.condition, inner)) : true;
    if (kept === UNKNOWN) return UNKNOWN;
    if (kept) results.push([node.key ? valueOf(node.key, inner) : null, valueOf(node.value, inner)]);
  }
  if (!node.key) return results.map(([, value]) => value);
  return results.every(([key]) => isPrimitive(key))
    ? new Map(results.map(([key, value]) => [String(key), value]))
    : UNKNOWN;
}

export const sortedEntries = (object: ReadonlyMap<string, Value>): [string, Value][] =>
  [...object].sort(([a], [b]) => (a < b ? -1 : 1));

function negated(value: boolean | typeof UNKNOWN): Value {
  return value === UNKNOWN ? UNKNOWN : !value;
}

function binary(operator: string, left: Value, right: Value): Value {
  if (operator === '==') return equals(left, right);
  if (operator === '!=') return negated(equals(left, right));
  if (operator === '&&' || operator === '||') {
    const [sides, decisive] = [[toBool(left), toBool(right)], operator === '||'];
    if (sides.includes(decisive)) return decisive;
    return sides.includes(UNKNOWN) ? UNKNOWN : !decisive;
  }
  const [a, b] = [toNumber(left), toNumber(right)];
  if (typeof a !== 'number' || typeof b !== 'number') return UNKNOWN;
  const comparisons: Record<string, boolean> = { '<': a < b, '<=': a <= b, '>': a > b, '>=': a >= b };
  return comparisons[operator] ?? UNKNOWN;
}
