import { binary, call, closed, constantOf, toCode, tuple, type Code, type CodeOf } from '../code/code';
import { referenceOf } from '../code/references';
import { not } from '../compile/formula';
import { hasInstances } from '../compile/instances';
import { isSet } from '../compile/is-set';
import { withoutToBool } from '../compile/simplify';
import type { ModuleView } from '../module-view';

/** What an expression stands for while all the guards hold. */
export interface Choice {
  readonly guards: readonly Code[];
  readonly value: Code;
}

/** Locals may name each other in a ring, or double at each step. */
const MAX_STEPS = 500;

const opposite = (condition: Code): Code => withoutToBool(toCode(not(condition)));

/** Each of the choices, narrowed to what `next` makes of it. */
const narrowed = (choices: readonly Choice[], next: (value: Code) => Choice[]): Choice[] =>
  choices.flatMap(({ guards, value }) =>
    next(value).map((inner) => ({ ...inner, guards: [...guards, ...inner.guards] })),
  );

/** The values that the code picks from, by a conditional or from a table that it spells out. */
export function choicesOf(code: Code, module: ModuleView, budget = { steps: MAX_STEPS }): Choice[] {
  const value = module.resolved(code);
  const itself = [{ guards: [], value }];
  const within = (part: Code): Choice[] => choicesOf(part, module, budget);
  const picking = (
    table: Code,
    pick: (collection: Code) => Choice[] | undefined,
    rebuilt: (table: Code) => Code,
  ) =>
    narrowed(within(table), (collection) => {
      const picked = pick(collection);
      return picked ? narrowed(picked, within) : [{ guards: [], value: rebuilt(collection) }];
    });
  if (budget.steps-- <= 0) return itself;
  if (value.kind === 'conditional') {
    const { condition, whenTrue, whenFalse } = value;
    const sides = [
      { guards: [condition], value: whenTrue },
      { guards: [opposite(condition)], value: whenFalse },
    ];
    return narrowed(sides, within);
  }
  if ((value.kind === 'attr' || value.kind === 'index') && closed(value) === value) {
    const key = value.kind === 'attr' ? toCode(value.name) : value.key;
    return picking(
      value.object,
      (collection) => itemsAt(collection, key),
      (object) => ({ ...value, object: closed(object) }),
    );
  }
  if (value.kind !== 'call' || value.expands) return itself;
  const [table, key, fallback] = value.args;
  if (table && ['tostring', 'tomap', 'tolist'].includes(value.name)) return within(table);
  if (!table || !key || !['lookup', 'element'].includes(value.name)) return itself;
  return picking(
    table,
    (collection) => {
      if (collection.kind === 'tuple') return itemsAt(collection, wrapped(key, collection));
      const items = itemsAt(collection, key);
      if (!items || !fallback || collection.kind !== 'object') return items;
      const isListed = call('contains', tuple(collection.items.map((item) => item.key)), key);
      return [...items, { guards: [opposite(isListed)], value: fallback }];
    },
    (collection) => ({ ...value, args: [collection, ...value.args.slice(1)] }),
  );
}

/** `element` starts again at the end of its list. */
function wrapped(key: Code, { items }: CodeOf<'tuple'>): Code {
  const fixed = constantOf(key);
  return typeof fixed === 'number' ? toCode(fixed % items.length) : binary(key, '%', items.length);
}

function itemsAt(collection: Code, key: Code): Choice[] | undefined {
  const fixed = constantOf(key);
  const items =
    collection.kind === 'tuple'
      ? collection.items.map((value, i) => ({ key: toCode(i), value }))
      : collection.kind === 'object'
        ? collection.items
        : undefined;
  return items?.flatMap((item): Choice[] => {
    const own = constantOf(item.key);
    if (fixed !== undefined && own !== undefined)
      return String(fixed) === String(own) ? [{ guards: [], value: item.value }] : [];
    // An index converts its key, and `==` does not.
    const isWord = typeof own === 'string' && /^(?!true$|false$)[A-Za-z]/.test(own);
    const text = own === undefined ? call('tostring', item.key) : String(own);
    return [{ guards: [binary(isWord ? key : call('tostring', key), '==', text)], value: item.value }];
  });
}

/** Of `try(a, b)` and its like: each argument, with what must hold for the code to move on from it. */
export function fallbacksOf(code: Code, module: ModuleView): { value: Code; skipped: Code[] }[] | undefined {
  const first = firstOf(code);
  const list = first ?? code;
  const names = first ? ['concat', 'coalescelist'] : ['try', 'coalesce'];
  if (list.kind !== 'call' || list.expands || !names.includes(list.name)) return undefined;
  return list.args.map((value) => {
    const resolved = module.resolved(value);
    const isInput = list.name === 'coalesce' && referenceOf(resolved)?.address.startsWith('var.');
    const isThere = isInput ? isSet(resolved, module) : existenceOf(resolved, list.name, module);
    return { value, skipped: isThere === undefined ? [] : [opposite(toCode(isThere))] };
  });
}

/** The list whose first item the code takes. */
function firstOf(code: Code): Code | undefined {
  if (code.kind === 'index') return constantOf(code.key) === 0 ? code.object : undefined;
  if (code.kind !== 'call') return undefined;
  const isFirst = code.name === 'one' || (code.name === 'element' && constantOf(code.args[1]) === 0);
  return isFirst ? code.args[0] : undefined;
}

/** Whether the block that the code reads has an instance; undefined where that does not decide. */
function existenceOf(code: Code, within: string, module: ModuleView) {
  // `try` moves on from an error alone, and neither of these gives one for an empty list.
  const isUnwrapped =
    within === 'coalesce' && code.kind === 'call' && ['one', 'join', 'try'].includes(code.name);
  const read = isUnwrapped ? code.args[code.name === 'join' ? 1 : 0] : code;
  const { address = '', rest = [] } = (read && referenceOf(read)) ?? {};
  const [step] = rest;
  const block = /^(var|local)\./.test(address) ? undefined : module.scope(address);
  return block && (step?.node.kind === 'splat' || step?.value === 0) ? hasInstances(block) : undefined;
}
