import {
  binary,
  call,
  conditional,
  loop,
  object,
  toCode,
  tuple,
  variable,
  type Code,
  type Loop,
} from '../code/code';
import { isSameCode } from '../code/one-line';
import { usesName } from '../code/references';
import { substitute, unusedName } from '../code/substitute';
import { allOf, anyOf, guarded, noneFalse, not, settled, type Formula } from './formula';

/** A loop that gives `name` a meaning for each item of `over`. */
export interface Iteration {
  readonly name: string;
  readonly over: Code;
  /** What the name holds: the item (the default), its `key` and `value` as `each` has them, or its `index`. */
  readonly holds?: 'entry' | 'index';
}

/** What stands between a block and the part of it that is checked: a loop, a condition, or a name for a value. */
export type Wrapper = Iteration | { readonly guard: Code } | { readonly name: string; readonly is: Code };

/** Binds `name` as a `dynamic` block or `for_each` does, so that the module's own expressions work unchanged. */
export function iteration(name: string, collection: Code): Wrapper[] {
  if (collection.kind !== 'conditional') return [{ name, over: collection, holds: 'entry' }];
  // `SWITCH ? [x] : []` is how modules make a block optional, and reads better as what it is.
  const { condition, whenTrue, whenFalse } = collection;
  const sizes = [whenTrue, whenFalse].map((side) => (side.kind === 'tuple' ? side.items.length : -1)).join();
  const [only] = [whenTrue, whenFalse].flatMap((side) => (side.kind === 'tuple' ? side.items : []));
  if (!only || !['1,0', '0,1'].includes(sizes)) return [{ name, over: collection, holds: 'entry' }];
  return [
    { guard: sizes === '1,0' ? condition : toCode(not(condition)) },
    { name, is: entry(toCode(0), only) },
  ];
}

const entry = (key: Code, value: Code): Code =>
  object([
    ['key', key],
    ['value', value],
  ]);

/** The list of `value` for each item, with names of its own in place of `each`, `count` or a block's iterator. */
function loopOver({ name, over, holds }: Iteration, value: Code): Loop {
  if (!holds) return { valueName: name, collection: over, value };
  const wanted = holds === 'index' ? 'index' : name === 'each' ? 'instance' : name;
  const valueName = wanted === name ? name : unusedName(wanted, [value]);
  const keyName = unusedName(`${wanted}_key`, [value]);
  const held =
    holds === 'index'
      ? object([['index', variable(valueName)]])
      : entry(variable(keyName), variable(valueName));
  const body = substitute(value, new Map([[name, held]]));
  return { keyName: usesName(body, keyName) ? keyName : undefined, valueName, collection: over, value: body };
}

/** Whether `body` holds for every item, or for some item, that the wrappers (outermost first) let through. */
export function quantify(wrappers: readonly Wrapper[], every: boolean, body: Formula): Formula {
  return wrappers.reduceRight((inner, wrapper) => {
    if (inner === every) return every;
    if ('guard' in wrapper) return guarded(wrapper.guard, inner, every);
    if ('is' in wrapper) return typeof inner === 'boolean' ? inner : settled(bound(wrapper, inner));
    if (typeof inner === 'boolean')
      return settled(binary(call('length', wrapper.over), every ? '==' : '>', 0));
    const answers = loop(loopOver(wrapper, inner));
    return settled(every ? noneFalse(answers) : call('anytrue', answers));
  }, body);
}

const bound = ({ name, is }: { name: string; is: Code }, code: Code): Code =>
  substitute(code, new Map([[name, is]]));

/** `value` for each item that the wrappers let through, in lists within lists. */
export function gathered(wrappers: readonly Wrapper[], value: Code): Code {
  return wrappers.reduceRight((inner, wrapper) => {
    if ('is' in wrapper) return bound(wrapper, inner);
    if (!('guard' in wrapper)) return loop(loopOver(wrapper, inner));
    // The sides of a conditional need one type, which a list and an empty one have.
    return conditional(wrapper.guard, tuple([inner]), tuple([]));
  }, value);
}

export interface Member {
  readonly wrappers: readonly Wrapper[];
  readonly body: Formula;
}

/** `quantify` over several members, saying once what they share. `admit` may replace any part of the result. */
export function quantifyAll(
  members: readonly Member[],
  every: boolean,
  admit: (formula: Formula) => Formula,
  assumed: readonly Code[] = [],
): Formula {
  const bare: Formula[] = [];
  const shared = new Map<Wrapper, Member[]>();
  for (const { wrappers, body } of members) {
    const [first, ...rest] = withoutAssumed(wrappers, assumed);
    if (first) shared.set(first, [...(shared.get(first) ?? []), { wrappers: rest, body }]);
    else bare.push(body);
  }
  const wrapped = [...shared].map(([wrapper, inner]) => {
    // A loop may give a name in a guard a new meaning.
    const known = 'guard' in wrapper ? [...assumed, wrapper.guard] : [];
    return admit(quantify([wrapper], every, quantifyAll(inner, every, admit, known)));
  });
  return (every ? allOf : anyOf)([...bare, ...wrapped]);
}

function withoutAssumed(wrappers: readonly Wrapper[], assumed: readonly Code[]): readonly Wrapper[] {
  const first = wrappers.findIndex(
    (wrapper) => !('guard' in wrapper && assumed.some((guard) => isSameCode(guard, wrapper.guard))),
  );
  return first < 0 ? [] : wrappers.slice(first);
}
