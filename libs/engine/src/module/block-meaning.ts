import { type Attribute, type Block, type Expression, type Item, meaningOf } from '@forkless/hcl';

const TAKES_DEPENDS_ON = new Set(['resource', 'data', 'ephemeral', 'module', 'output']);

/** The type that a nested block has, or generates. */
export const nestedType = ({ type, labels }: Block): string =>
  type === 'dynamic' ? (labels[0] ?? type) : type;

/** The language's own lists of references, whose order means nothing. */
export const isUnorderedList = (parentType: string, name: string): boolean =>
  name === 'depends_on'
    ? TAKES_DEPENDS_ON.has(parentType)
    : parentType === 'lifecycle' && (name === 'ignore_changes' || name === 'replace_triggered_by');

export function argumentMeaning(
  parentType: string,
  { name, value }: Pick<Attribute, 'name' | 'value'>,
): string {
  return value.kind === 'tuple' && isUnorderedList(parentType, name)
    ? `[${value.items.map(meaningOf).sort().join()}]`
    : meaningOf(value);
}

/** Blocks of one type keep their order, since a provider may read them as a list. */
export function itemsMeaning(parentType: string, items: readonly Item[]): string {
  const named = items.map((item): [string, string] =>
    item.kind === 'attribute'
      ? [item.name, `${item.name}=${argumentMeaning(parentType, item)}`]
      : [nestedType(item), blockMeaning(item)],
  );
  named.sort(([a], [b]) => Number(a > b) - Number(a < b));
  return named.map(([, meaning]) => meaning).join('\n');
}

const meanings = new WeakMap<Block, string>();

/** Equal only for blocks that mean the same. */
export function blockMeaning(block: Block): string {
  const { type, labels, body } = block;
  const meaning =
    meanings.get(block) ?? `${type} ${JSON.stringify(labels)} {${itemsMeaning(type, body.items)}}`;
  meanings.set(block, meaning);
  return meaning;
}

export const codeMeaning = (code: Block | Expression): string =>
  code.kind === 'block' ? blockMeaning(code) : meaningOf(code);
