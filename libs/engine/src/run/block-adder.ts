import { parse, sourceOf } from '@forkless/hcl';
import { EditError } from '../errors';
import { blockMeaning } from '../module/block-meaning';
import type { ModuleDir } from '../module/module-dir';
import type { TopBlock } from '../module/top-block';
import { blockKey, declaredNames, type NewBlock } from '../operations/add-blocks';
import { clash } from '../operations/clash';

const MAX_ADDED_BLOCKS = 2_000;

/** Adds each distinct block to a module once. */
export class BlockAdder {
  private added = 0;

  /** `settledKey` tells what a new block comes to once the other rules have been at it. */
  constructor(
    private readonly module: ModuleDir,
    private readonly settledKey: (block: NewBlock) => string | undefined,
  ) {}

  /** Without a block to go `beside`, it goes after the last of its kind. */
  add(beside: TopBlock | undefined, block: NewBlock, isRequired: boolean): TopBlock[] {
    const { module } = this;
    const candidates = block.names.length > 0 ? (module.find(block.address)?.layers ?? []) : module.blocks;
    const rivals = candidates.filter((top) => {
      if (block.names.length === 0) return top.block.type === block.address;
      return declaredNames(top.block).some((name) => block.names.includes(name));
    });
    const keys = rivals.flatMap((top) => [
      blockKey(top.originalDoc, top.original),
      blockKey(top.doc, top.block),
    ]);
    if (keys.includes(block.key)) return [];
    const [rival] = rivals;
    const meanings = isRequired && rival ? parse(`${block.code}\n`).body.blocks.map(blockMeaning) : [];
    if (rivals.some((top) => meanings.includes(blockMeaning(top.block)))) return [];
    if (rival && block.names.length > 0) {
      if (keys.includes(this.settledKey(block) ?? '')) return [];
      if (isRequired)
        throw clash(block.address, {
          expected: undefined,
          written: block.code,
          found: sourceOf(rival.doc, rival.block),
        });
      const name = declaredNames(rival.block).find((each) => block.names.includes(each));
      throw new EditError(
        `${rival.file} already declares another ${name}. Give the new one another name, or change the existing one with "set"`,
      );
    }
    if (++this.added > MAX_ADDED_BLOCKS) {
      throw new EditError(
        `the rules add more than the limit of ${MAX_ADDED_BLOCKS} blocks to one module. Narrow the match, so that it spares what it adds`,
      );
    }
    const anchor = beside ?? this.anchorFor(block);
    const elsewhere = module
      .viewsOf(anchor)
      .find((view) => view !== module && block.address === block.names[0] && view.find(block.address));
    if (elsewhere) {
      throw new EditError(
        `only one of Terraform and OpenTofu sees the existing ${block.address}. Give the new one another name`,
      );
    }
    return [module.addBlock(anchor, block.code)];
  }

  private anchorFor({ kind }: NewBlock): TopBlock {
    const { module } = this;
    const own = module.files
      .flatMap(({ override, blocks }) => (override ? [] : blocks))
      .filter(({ added }) => !added);
    const shared = own.filter((top) => module.viewsOf(top).length > 1);
    const candidates = shared.length > 0 ? shared : own;
    const ofKind = candidates.filter((top) => top.block.type === kind);
    const isMain = ({ file }: TopBlock) => /(^|\/)main\.[^/]+$/.test(file);
    const anchor =
      ofKind.findLast(isMain) ?? ofKind.at(-1) ?? candidates.findLast(isMain) ?? candidates.at(-1);
    if (anchor) return anchor;
    throw new EditError(
      'the directory has no block to put the new one beside. Add a file with "write" instead',
    );
  }
}
