import type { Code, CodeOf } from '../../controls/code/code';
import { addressesIn, rootOf } from '../../controls/code/references';
import { memoized } from '../../controls/code/traverse';
import { append, remembered } from '../maps';
import { entriesOf, listOf } from '../values/collections';
import { joined } from '../values/texts';
import {
  ANYTHING,
  isPrimitive,
  Listing,
  oneOf,
  OneOf,
  Unknown,
  type Entry,
  type Value,
} from '../values/value';
import { binding, type Context } from './context';
import { attempted, fail, ofEachOption } from './failure';
import { call } from './functions';
import { boolOf, operate } from './operators';
import { paid } from './sizes';
import { traverse } from './traverse';

/** All that can be told of the code's value. The plan succeeded, so what fails here was misread, and is unknown. */
export function valueOf(code: Code, context: Context): Value {
  const value = attempted(() => evaluate(code, context));
  return value === undefined ? ANYTHING : value;
}

const rootsIn = memoized((code) => addressesIn(code).map(rootOf));

function evaluate(code: Code, context: Context): Value {
  if (code.kind === 'literal') return code.value;
  if (!context.module.spend(1)) return ANYTHING;
  const isShared = context.bound.size > 0 && !rootsIn(code).some((name) => context.bound.has(name));
  if (isShared)
    return remembered(context.module.shared, code, () => evaluate(code, { ...context, bound: new Map() }));
  const value = compute(code, context);
  const isHandedOn =
    'object' in code ||
    code.kind === 'variable' ||
    (code.kind === 'conditional' && !(value instanceof OneOf));
  return isHandedOn ? value : paid(value, context.module);
}

function compute(code: Exclude<Code, { kind: 'literal' }>, context: Context): Value {
  const of = (part: Code): Value => evaluate(part, context);
  switch (code.kind) {
    case 'variable':
      return context.bound.has(code.name) ? (context.bound.get(code.name) ?? null) : ANYTHING;
    case 'attr':
    case 'index':
    case 'splat':
      return traverse(code, context, of);
    case 'parens':
      return of(code.inner);
    case 'template':
      return joined(code.parts.map((part) => (typeof part === 'string' ? part : (of(part) ?? fail()))));
    case 'tuple':
      return code.items.map(of);
    case 'object':
      return objectOf(code.items.map(({ key, value }) => ({ key: of(key), value: of(value), isSure: true })));
    case 'for':
      return loop(code, context);
    case 'call':
      return call(code, context, evaluate);
    case 'unary':
      return code.operator === '-'
        ? operate('-', 0, of(code.operand))
        : choose(
            of(code.operand),
            () => false,
            () => true,
          );
    case 'binary':
      return code.operator === '&&' || code.operator === '||'
        ? logic(code, context)
        : operate(code.operator, of(code.left), of(code.right));
    case 'conditional':
      return choose(
        of(code.condition),
        () => of(code.whenTrue),
        () => of(code.whenFalse),
      );
  }
}

function choose(condition: Value, whenTrue: () => Value, whenFalse: () => Value): Value {
  const holds = boolOf(condition);
  if (holds !== undefined) return holds ? whenTrue() : whenFalse();
  const sides = [attempted(whenTrue), attempted(whenFalse)];
  return oneOf(
    sides.map((side) => (side === undefined ? new Unknown([condition]) : side)),
    condition,
  );
}

/** Newer clients let one side decide though the other fails, and older ones would have refused the code. */
function logic({ operator, left, right }: CodeOf<'binary'>, context: Context): Value {
  const decisive = operator === '||';
  const first = evaluate(left, context);
  if (boolOf(first) === decisive) return decisive;
  const second = first instanceof Unknown ? valueOf(right, context) : evaluate(right, context);
  if (boolOf(second) === decisive) return decisive;
  return first instanceof Unknown || second instanceof Unknown ? new Unknown([first, second]) : !decisive;
}

function objectOf(entries: readonly Entry[]): Value {
  if (!entries.every(({ key, isSure }) => isSure && isPrimitive(key))) return new Listing(entries);
  return new Map(entries.map(({ key, value }) => [isPrimitive(key) ? String(key) : '', value]));
}

function loop(code: CodeOf<'for'>, context: Context): Value {
  return ofEachOption(evaluate(code.collection, context), (collection) => {
    if (collection === null || isPrimitive(collection)) fail();
    const items = entriesOf(collection);
    if (!context.module.spend(items.length)) return ANYTHING;
    const entries = items.flatMap((item): Entry[] => {
      const named = binding(context, code.valueName, item.value);
      const inner = code.keyName ? binding(named, code.keyName, item.key) : named;
      const kept = code.condition ? boolOf((item.isSure ? evaluate : valueOf)(code.condition, inner)) : true;
      if (kept === false) return [];
      const isSure = item.isSure && kept === true;
      const of = isSure ? evaluate : valueOf;
      return [{ key: code.key ? of(code.key, inner) : null, value: of(code.value, inner), isSure }];
    });

    if (!code.key) return listOf(entries);
    const object = objectOf(entries);
    if (!code.grouped) return object;
    const groups = new Map<string, Value[]>();
    for (const { key, value } of entries) append(groups, isPrimitive(key) ? String(key) : '', value);
    return object instanceof Unknown ? new Unknown([object]) : groups;
  });
}
