import {
  binary,
  call,
  constantOf,
  negation,
  object,
  toCode,
  type Code,
  type CodeOf,
  type Item,
} from '../code/code';
import { isSameCode } from '../code/one-line';
import { substitute } from '../code/substitute';
import type { ModuleView } from '../module-view';
import { choicesOf } from './choices';

/** A part of a collection, there while the guards hold: one item that the code spells out, or any number. */
export type Part = { readonly guards: readonly Code[] } & ({ readonly item: Item } | { readonly rest: Code });

/** Locals may name each other in a ring, or double at each step. */
const MAX_STEPS = 200;

/** A `for_each` taken apart, so that its keys can be told without the resources that its values read. */
export function partsOf(collection: Code, module: ModuleView, budget = { steps: MAX_STEPS }): Part[] {
  const within = (code: Code): Part[] => partsOf(code, module, budget);
  const listed = (items: readonly Item[]): Part[] => items.map((item) => ({ guards: [], item }));

  function apart(code: Code): Part[] | undefined {
    if (code.kind === 'object') return listed(code.items);
    if (code.kind === 'tuple') return listed(code.items.map((value, i) => ({ key: toCode(i), value })));
    if (code.kind === 'for') return looped(code, within(code.collection));
    if (code.kind !== 'call' || code.expands || !code.args[0]) return undefined;
    if (code.name === 'merge') return merged(code.args.filter((arg) => constantOf(arg) !== null).map(within));
    if (code.name !== 'toset') return undefined;
    const parts = within(code.args[0]);
    return parts.every((part) => 'item' in part)
      ? parts.map(({ guards, item: { value } }) => ({ guards, item: { key: value, value } }))
      : undefined;
  }

  return choicesOf(collection, module).flatMap(({ guards, value }) =>
    ((budget.steps-- > 0 ? apart(value) : undefined) ?? [{ guards: [], rest: value }]).map((part) => ({
      ...part,
      guards: [...guards, ...part.guards],
    })),
  );
}

function looped(code: CodeOf<'for'>, parts: readonly Part[]): Part[] | undefined {
  const { keyName, valueName, key, value, condition, grouped } = code;
  if (grouped || !key || !parts.every((part) => 'item' in part)) return undefined;
  return parts.map(({ guards, item }) => {
    const bindings = new Map([[valueName, item.value]]);
    if (keyName) bindings.set(keyName, item.key);
    return {
      guards: condition ? [...guards, substitute(condition, bindings)] : guards,
      item: { key: substitute(key, bindings), value: substitute(value, bindings) },
    };
  });
}

/** A later map takes the place of an earlier one's item. */
function merged(maps: readonly Part[][]): Part[] {
  return maps.flatMap((parts, i) =>
    parts.map((part) => {
      if (!('item' in part)) return part;
      const kept = maps
        .slice(i + 1)
        .flat()
        .flatMap((later) => {
          const holds = holdsKey(later, part.item.key);
          return holds ? [negation([...later.guards, ...holds].reduce(both, toCode(true)))] : [];
        });
      return { ...part, guards: [...part.guards, ...kept] };
    }),
  );
}

const both = (left: Code, right: Code): Code =>
  constantOf(left) === true ? right : binary(left, '&&', right);

/** Undefined where the part is not known to hold the key. A loop may read the resource, so it is not asked. */
function holdsKey(part: Part, key: Code): Code[] | undefined {
  if ('item' in part) return isSameCode(part.item.key, key) ? [] : undefined;
  if (part.rest.kind === 'for') return undefined;
  return [call('contains', call('keys', call('merge', object([]), part.rest)), key)];
}
