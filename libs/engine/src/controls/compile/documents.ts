import {
  attr,
  binary,
  call,
  conditional,
  constantOf,
  object,
  toCode,
  tuple,
  variable,
  type Code,
} from '../code/code';
import { isSameCode } from '../code/one-line';
import { referenceOf } from '../code/references';
import type { ModuleView } from '../module-view';
import { addedStatement, policyOf } from './added-statement';
import { not } from './formula';
import { instanceKey, instanceWrappers, keyedWrappers } from './instances';
import { withoutNewIds } from './new-ids';
import { eachItemOf, itemGroups, valueScope, within, type Group } from './scope';
import { blockStatement, jsonStatement } from './statements';

/** Functions that hand on their first argument's documents. `replace` is how modules fill in placeholders. */
const TRANSPARENT = new Set(['compact', 'one', 'replace', 'tolist', 'flatten', 'distinct']);
/** Past this many steps a document is read from its text, so that no module can make the check explode. */
const MAX_STEPS = 200;

/**
 * The items of the list `key` (`.` for the whole) in a JSON document. A policy that names a resource yet to be
 * made is unknown at plan, so this reads it from the code that builds it, as far as that can be followed.
 */
export function documentGroups(document: Code, key: string, module: ModuleView): Group[] {
  const format = module.knowledge?.policies;
  const unread = new Map<Group, readonly Code[]>();
  let steps = 0;

  function read(code: Code, isList: boolean): Group[] {
    if (code.kind === 'literal')
      return typeof code.value === 'string' ? decoded(literalJson(code.value)) : [];
    return (
      (++steps <= MAX_STEPS ? follow(code, isList) : undefined) ?? [
        opaque([withoutNewIds(code, module)], isList),
      ]
    );
  }

  function follow(code: Code, isList: boolean): Group[] | undefined {
    const part = (node: Code): Group[] => read(node, isList);
    if (code.kind === 'tuple') return readAll(code.items, isList);
    const added = addedStatement(code);
    if (added) return readAll([added.json, policyOf([added.statement])], isList);
    if (code.kind === 'conditional') {
      // A remedy's: the same policy on both sides, and one more statement on the second.
      const fixed = addedStatement(code.whenFalse);
      if (fixed && isSameCode(fixed.json, code.whenTrue)) {
        const guard = toCode(not(code.condition));
        return [...part(fixed.json), ...within([{ guard }], part(policyOf([fixed.statement])))];
      }
      return [
        ...within([{ guard: code.condition }], part(code.whenTrue)),
        ...within([{ guard: toCode(not(code.condition)) }], part(code.whenFalse)),
      ];
    }
    if (code.kind !== 'call') return followReference(code, isList);
    const { name, args } = code;
    const [first, second] = args;
    if (!first || code.expands) return undefined;
    if (name === 'jsonencode') return decoded(first);
    if (name === 'concat') return readAll(args, isList);
    if (name === 'join' && second) return read(second, true);
    if (name === 'coalesce' && second && args.length === 2) {
      const isGiven = binary(binary(first, '!=', null), '&&', binary(first, '!=', ''));
      return read(conditional(isGiven, first, second), false);
    }
    // A document's `count` already guards its statements.
    if (name === 'try' && args.slice(1).every((arg) => constantOf(arg) === null || constantOf(arg) === ''))
      return followReference(first, isList);
    return TRANSPARENT.has(name) ? read(first, isList || name === 'one') : undefined;
  }

  function followReference(code: Code, isList: boolean): Group[] | undefined {
    const { address = '', rest = [] } = referenceOf(code) ?? {};
    const local = rest.length === 0 ? module.local(address) : undefined;
    if (local) return read(local, isList);
    const source = format && address.startsWith(`data.${format.source}.`) && module.scope(address);
    if (!source || rest.some(({ node }) => node.kind === 'splat' && !isList)) return undefined;
    const merged = format.merges.flatMap((name) => source.argument(name) ?? []);
    const statements = source
      .nested(format.statement)
      .map((group) => ({ ...group, scope: blockStatement(group.scope, format) }));
    const groups = [...statements, ...readAll(merged, true)];
    const picked = rest[0]?.node.kind === 'index' ? rest[0].node.key : undefined;
    const usesIndex = module.addressesUsedBy(address).has('count.index');
    const own = instanceKey(source);
    const wrappers = instanceWrappers(source, usesIndex || (own !== undefined && picked !== undefined));
    return within(own && picked ? keyedWrappers(wrappers, own, picked) : wrappers, groups);
  }

  function decoded(value: Code): Group[] {
    return (key === '.' ? itemGroups(value) : valueScope(value).nested(key)).map(fromJson);
  }

  function fromJson(group: Group): Group {
    return format ? { ...group, scope: jsonStatement(group.scope, format) } : group;
  }

  /** Each text is decoded by itself, so that an unknown one hides no other. */
  function opaque(texts: readonly Code[], isList: boolean): Group {
    const [only] = texts;
    const isOne = only !== undefined && texts.length === 1 && !isList;
    const whole = call('jsondecode', isOne ? only : variable('text'));
    const items = call('try', key === '.' ? whole : attr(whole, key), tuple([]));
    const group = fromJson(eachItemOf(call('flatten', tuple([items]))));
    const loops = isOne ? [] : [{ name: 'text', over: call('flatten', tuple(texts)) }];
    const looped = { ...group, wrappers: [...loops, ...group.wrappers] };
    unread.set(looped, texts);
    return looped;
  }

  /** Documents side by side. Those that only the plan can read share one loop, and so one copy of the check. */
  function readAll(codes: readonly Code[], isList: boolean): Group[] {
    const groups = codes.flatMap((code) => read(code, isList));
    const texts = groups.flatMap((group) => unread.get(group) ?? []);
    if (texts.length < 2) return groups;
    return [...groups.filter((group) => !unread.has(group)), opaque(texts, true)];
  }

  return read(document, false);
}

/** JSON text as an HCL value. Text that is no JSON has no items; the provider refuses it. */
function literalJson(text: string): Code {
  try {
    return valueCode(JSON.parse(text) as Json);
  } catch {
    return tuple([]);
  }
}

type Json = string | number | boolean | null | Json[] | { [name: string]: Json };

function valueCode(value: Json): Code {
  if (typeof value !== 'object' || value === null) return toCode(value);
  if (Array.isArray(value)) return tuple(value.map(valueCode));
  return object(Object.entries(value).map(([name, item]) => [name, valueCode(item)]));
}
