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

interface Context {
  readonly lookup: Lookup;
  readonly bound: ReadonlyMap<string, Value>;
  readonly budget: { steps: number };
}

/** An attribute that is surely absent: an error, which only `try` turns into a value. */
const ABSENT = Symbol('absent');

/** Nested loops multiply. What takes longer than this is left to the plan. */
const MAX_STEPS = 2_000;

/** What can be told of an expression without a plan. */
export function evaluate(code: Code, lookup: Lookup = () => UNKNOWN): Value {
  return valueOf(code, { lookup, bound: new Map(), budget: { steps: MAX_STEPS } });
}

function valueOf(code: Code, context: Context): Value {
  const value = attempt(code, context);
  return value === ABSENT ? UNKNOWN : value;
}

function attempt(node: Code, context: Context): Value | typeof ABSENT {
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
      return node.items.map((item) => valueOf(item, context));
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
    case 'conditional': {
      const condition = toBool(valueOf(node.condition, context));
      return condition === UNKNOWN ? UNKNOWN : valueOf(condition ? node.whenTrue : node.whenFalse, context);
    }
    default:
      return UNKNOWN;
  }
}

function member(object: Value | typeof ABSENT, key: Value): Value | typeof ABSENT {
  if (object === ABSENT || object === null) return ABSENT;
  if (!isObject(object) || !isPrimitive(key)) return UNKNOWN;
  return object.has(String(key)) ? (object.get(String(key)) ?? null) : ABSENT;
}

function objectOf(node: CodeOf<'object'>, context: Context): Value {
  const object = new Map<string, Value>();
  for (const item of node.items) {
    const key = constantOf(item.key);
    if (typeof key !== 'string') return UNKNOWN;
    object.set(key, valueOf(item.value, context));
  }
  return object;
}

function call(node: CodeOf<'call'>, context: Context): Value {
  if (node.expands) return UNKNOWN;
  if (node.name === 'try') {
    const first = node.args.map((arg) => attempt(arg, context)).find((value) => value !== ABSENT);
    // A collection may hide an error among its unknown items, which would make `try` move on.
    return first === null || isPrimitive(first) || (isList(first) && first.length === 0) ? first : UNKNOWN;
  }
  return functions.get(node.name)?.(...node.args.map((arg) => valueOf(arg, context))) ?? UNKNOWN;
}

function loop(node: CodeOf<'for'>, context: Context): Value {
  const collection = valueOf(node.collection, context);
  if (node.key || !(isList(collection) || isObject(collection))) return UNKNOWN;
  const results: Value[] = [];
  for (const [key, item] of collection.entries()) {
    const bound = new Map(context.bound).set(node.valueName, item);
    if (node.keyName) bound.set(node.keyName, key);
    const kept = node.condition ? toBool(valueOf(node.condition, { ...context, bound })) : true;
    if (kept === UNKNOWN) return UNKNOWN;
    if (kept) results.push(valueOf(node.value, { ...context, bound }));
  }
  return results;
}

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
