import { findAttribute, literalValue, objectKey, type Body, type HclFile } from '@forkless/hcl';
import { cut, operand, treeOf, type Code } from '../code/code';
import { oneLine } from '../code/one-line';
import { itemsOf, iteration, type Wrapper } from './formula';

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
    return attribute && oneLine(doc, attribute.value);
  };
  const nested = (name: string): Group[] => {
    // Some block types may also be assigned as a list of objects.
    const assigned = argument(name);
    if (assigned !== undefined) return itemGroups(assigned);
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
  const iterator = treeOf(header.argument('iterator') ?? name);
  const wrapper = iteration(
    iterator.kind === 'variable' ? iterator.name : String(literalValue(iterator) ?? name),
    header.argument('for_each') ?? '[]',
  );
  return within([wrapper], header.nested('content'));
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

/** Literal lists and objects are taken apart here, so that one unknown value in them hides no other. */
export function itemGroups(code: Code): Group[] {
  const tree = treeOf(code);
  if (tree.kind === 'tuple') return tree.items.flatMap((item) => itemGroups(cut(code, item)));
  if (tree.kind === 'object') return [{ wrappers: [], scope: valueScope(code) }];
  if (literalValue(tree) !== undefined) return [];
  const over = itemsOf(code);
  return [{ wrappers: [{ name: 'item', over, sized: over }], scope: valueScope('item') }];
}

export function valueScope(code: Code): ArgumentScope {
  const tree = treeOf(code);
  const items =
    tree.kind === 'object' && tree.items.every((item) => objectKey(item) !== undefined) && tree.items;
  const argument = (name: string): Code | undefined => {
    if (tree.kind === 'tuple' || tree.kind === 'literal') return undefined;
    if (!items) return `try(${operand(code)}.${name}, null)`;
    const item = items.findLast((candidate) => objectKey(candidate) === name);
    return item && cut(code, item.value);
  };
  return { argument, nested: (name) => itemGroups(argument(name) ?? 'null') };
}

/** One list of `value` from every item of the groups. */
export function collect(
  groups: readonly Group[],
  value: (scope: ArgumentScope) => Code | undefined,
): Code | undefined {
  const lists = groups.flatMap(({ wrappers, scope }) => {
    const code = value(scope);
    if (code === undefined) return [];
    return wrappers.reduceRight(
      (inner, wrapper) =>
        'guard' in wrapper
          ? `[for v in [0] : ${inner} if ${wrapper.guard}]`
          : `[for ${wrapper.name} in ${wrapper.over} : ${inner}]`,
      code,
    );
  });
  return lists.length > 0 ? `[${lists.join(', ')}]` : undefined;
}
