import {
  findAttribute,
  objectKey,
  removeElement,
  removeItem,
  type Block,
  type Expression,
  type HclFile,
  type Splice,
} from '@forkless/hcl';
import { EditError } from '../errors';
import type { DeclaredBlock } from '../module/declared-block';
import type { TopBlock } from '../module/top-block';
import { formatPath, isIndex, type Path } from '../paths';
import { childValue, holderOf, selectBlocks } from './site';

const MAX_REPARSED = 20_000_000;

/** Removes what is at a path from every layer, since one that an override hid would come back. */
export function removePath(target: DeclaredBlock, path: Path): TopBlock[] {
  if (isIndex(path.at(-1))) {
    throw new EditError(
      `removing ${formatPath(path)} would move the next one into its place. Remove all, without the index`,
    );
  }
  return target.layers.filter((layer) =>
    editUntilDone(layer, (doc, block) => firstRemoval(doc, block, path, path)),
  );
}

/** For edits that could overlap: makes one at a time, on fresh offsets. Returns whether there was any. */
export function editUntilDone(layer: TopBlock, next: (doc: HclFile, block: Block) => Splice[]): boolean {
  const before = layer.block;
  let parsed = 0;
  for (let splices; (splices = next(layer.doc, layer.block)).length > 0;) {
    layer.edit(splices);
    parsed += layer.doc.text.length;
    if (parsed > MAX_REPARSED)
      throw new EditError(
        'the block has too many things to remove one by one. Remove or set what holds them instead',
      );
  }
  return layer.block !== before;
}

function firstRemoval(doc: HclFile, parent: Block, path: Path, whole: Path): Splice[] {
  const [name = '', ...steps] = path;
  const attribute = findAttribute(parent.body, name);
  if (attribute)
    return steps.length === 0 ? removeItem(doc, attribute) : keyRemoval(doc, attribute.value, steps, whole);
  const { blocks, rest, ambiguous } = selectBlocks(parent, path);
  if (ambiguous) {
    throw new EditError(
      `${formatPath(whole)} cannot be removed: dynamic blocks hide which "${name}" has that index. Leave the index out`,
    );
  }
  for (const block of blocks) {
    const content = holderOf(block, rest);
    const splices =
      rest.length === 0 ? removeItem(doc, block) : content ? firstRemoval(doc, content, rest, whole) : [];
    if (splices.length > 0) return splices;
  }
  return [];
}

function keyRemoval(doc: HclFile, value: Expression, [key = '', ...rest]: Path, whole: Path): Splice[] {
  if (value.kind === 'literal') return [];
  if (value.kind !== 'object' && value.kind !== 'tuple') {
    throw new EditError(
      `${formatPath(whole)} cannot be removed: the value above it is computed. Set that whole value instead`,
    );
  }
  if (rest.length > 0) {
    const child = childValue(value, key);
    return child ? keyRemoval(doc, child, rest, whole) : [];
  }
  const item =
    value.kind === 'object' ? value.items.find((candidate) => objectKey(candidate) === key) : undefined;
  return item ? removeElement(doc, value, item) : [];
}
