import { findAttribute, type Body, type HclFile } from '@forkless/hcl';
import { attr, call, constantOf, itemNamed, NULL, tuple, variable, type Code } from '../code/code';
import { fromSyntax } from '../code/from-syntax';
import { itemsOf } from './formula';
import { gathered, iteration, type Wrapper } from './wrappers';

/** Something with arguments and nested parts: a block, or an object in an expression. */
export interface ArgumentScope {
  argument(name: string): Code | undefined;
  nested(name: string): Group[];
}

/** One nested part, or as many as its wrappers make of it. */
export interface Group {
  readonly wrappers: readonly Wrapper[];
  readonly scope: ArgumentScope;
}

/** `bodyFor` gives the body that decides a name, since an override file can replace any one. */
export function blockScope(bodyFor: (name: string) => { doc: HclFile; body: Body }): ArgumentScope {
  const argument = (name: string): Code | undefined => {
    const { doc, body } = bodyFor(name);
    const attribute = findAttribute(body, name);
    return attribute && fromSyntax(attribute.value, doc.text);
  };
  const nested = (name: string): Group[] => {
    // Some block types may also be assigned as a list of objects.
    const assigned = argument(name);
    if (assigned) return itemGroups(assigned);
    const { doc, body } = bodyFor(name);
    return body.blocks.flatMap((block) => {
      if (block.type === name)
        return [{ wrappers: [], scope: blockScope(() => ({ doc, body: block.body })) }];
      return block.type === 'dynamic' && block.labels[0] === name ? dynamicGroups(doc, block.body, name) : [];
    });
  };
  return { argument, nested };
}

function dynamicGroups(doc: HclFile, body: Body, name: string): Group[] {
  const header = blockScope(() => ({ doc, body }));
  const iterator = header.argument('iterator');
  const wrappers = iteration(
    iterator?.kind === 'variable' ? iterator.name : String(constantOf(iterator) ?? name),
    header.argument('for_each') ?? tuple([]),
  );
  return within(wrappers, header.nested('content'));
}

export function within(wrappers: readonly Wrapper[], groups: readonly Group[]): Group[] {
  return groups.map((group) => ({ ...group, wrappers: [...wrappers, ...group.wrappers] }));
}

export function descend(scope: ArgumentScope, path: readonly string[]): Group[] {
  return path.reduce<Group[]>(
    (groups, name) => groups.flatMap((group) => within(group.wrappers, group.scope.nested(name))),
    [{ wrappers: [], scope }],
  );
}

/** The items of a list that only the plan knows. */
export const eachItemOf = (over: Code): Group => ({
  wrappers: [{ name: 'item', over }],
  scope: valueScope(variable('item')),
});

/** Literal lists and objects are taken apart here, so that one unknown value in them hides no other. */
export function itemGroups(code: Code): Group[] {
  if (code.kind === 'tuple') return code.items.flatMap(itemGroups);
  if (code.kind === 'object') return [{ wrappers: [], scope: valueScope(code) }];
  return code.kind === 'literal' ? [] : [eachItemOf(itemsOf(code))];
}

export function valueScope(code: Code): ArgumentScope {
  const isSpelledOut = code.kind === 'object' && code.items.every(({ key }) => key.kind === 'literal');
  const argument = (name: string): Code | undefined => {
    if (code.kind === 'tuple' || code.kind === 'literal') return undefined;
    return isSpelledOut ? itemNamed(code, name) : call('try', attr(code, name), null);
  };
  return { argument, nested: (name) => itemGroups(argument(name) ?? NULL) };
}

/** One list of `value` from every item of the groups. */
export function collect(
  groups: readonly Group[],
  value: (scope: ArgumentScope) => Code | undefined,
): Code | undefined {
  const lists = groups.flatMap(({ wrappers, scope }) => {
    const code = value(scope);
    return code ? [gathered(wrappers, code)] : [];
  });
  return lists.length > 0 ? tuple(lists) : undefined;
}
