import { appendBlock, insertBlock, sourceOf, type Block, type Splice } from '@forkless/hcl';
import { EditError } from '../errors';
import type { ProviderSchemas } from '../model/provider-schemas';
import { blockMeaning } from '../module/block-meaning';
import { contentOf, nestedBlocks, type DeclaredBlock } from '../module/declared-block';
import type { TopBlock } from '../module/top-block';
import { formatPath, isSelector, type Path, selectorStep } from '../paths';
import { clash, misfit } from './clash';
import type { Written } from './expectations';
import { schemaNodeAt } from './schema-check';
import { findAll, selectBlocks } from './site';

export interface NestedBlock {
  /** Where the block is once it is added: its parents, its type, and perhaps a selector that it fits. */
  readonly path: Path;
  readonly block: Written & { readonly syntax: Block };
  /** A selector for the block of that type which must follow it. */
  readonly before: string | undefined;
  /** The module must have no other block at the path. */
  readonly isAlone: boolean;
}

export function splitPlace(path: Path): { parents: Path; own: Path } {
  const at = path.length - (isSelector(path.at(-1)) ? 2 : 1);
  return { parents: path.slice(0, at), own: path.slice(at) };
}

/** Adds the block to each parent that lacks it. Undefined if there is no parent. */
export function addNested(
  target: DeclaredBlock,
  { path, block, before, isAlone }: NestedBlock,
  schemas: ProviderSchemas,
): TopBlock[] | undefined {
  const { parents, own } = splitPlace(path);
  const [type = ''] = own;
  const layer = target.layerFor(path);
  const { doc } = layer;
  const found = parents.length === 0 ? [layer.block] : findAll(layer.block, parents);
  if (found.length === 0 && formatPath(parents) === 'lifecycle') {
    layer.edit(appendBlock(doc, layer.block, `lifecycle {\n${block.code}\n}`));
    return [layer];
  }
  const node = schemaNodeAt(target, [...parents, type], schemas);
  const occursOnce = node?.kind === 'block' && (node.nesting === 'single' || node.maxItems === 1);

  const splicesIn = (parent: Block): Splice[] => {
    const siblings = nestedBlocks(parent.body, type);
    if (siblings.some((sibling) => blockMeaning(sibling) === blockMeaning(block.syntax))) return [];
    // Two `dynamic` blocks may take turns.
    const isStatic = (each: Block) => each.type !== 'dynamic';
    const [rival] =
      isAlone || own.length > 1
        ? selectBlocks(parent, own).blocks
        : siblings.filter((sibling) => occursOnce && isStatic(sibling) && isStatic(block.syntax));
    if (rival)
      throw clash(formatPath(path), {
        expected: undefined,
        written: block.code,
        found: sourceOf(doc, rival),
      });
    if (before !== undefined) {
      const [next] = selectBlocks(parent, [type, selectorStep(before)]).blocks;
      if (!next) throw misfit(`there is no ${type}[${before}] to put the new block before`);
      return insertBlock(doc, parent, 'before', next, block.code);
    }
    const last = siblings.at(-1);
    return last ? insertBlock(doc, parent, 'after', last, block.code) : appendBlock(doc, parent, block.code);
  };
  const splices = found.flatMap((parent) => {
    const holder = parent.kind === 'block' ? contentOf(parent) : undefined;
    if (!holder)
      throw new EditError(`${formatPath(parents)} is no block, so it cannot hold one. Correct the path`);
    return splicesIn(holder);
  });
  layer.edit(splices);
  return found.length === 0 ? undefined : splices.length > 0 ? [layer] : [];
}
