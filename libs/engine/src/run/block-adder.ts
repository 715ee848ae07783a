import { EditError } from '../errors';
import type { ModuleDir } from '../module/module-dir';
import type { DeclaredBlock } from '../module/declared-block';
import type { TopBlock } from '../module/top-block';
import { blockKey, declaredNames, type NewBlock } from '../operations/add-blocks';

const MAX_ADDED_BLOCKS = 2_000;

/** Adds each distinct block to a module once. */
export class BlockAdder {
  private added = 0;

  /** `settledKey` tells what a new block comes to once the other rules have been at it. */
  constructor(
    private readonly module: ModuleDir,
    private readonly settledKey: (block: NewBlock) => string | undefined,
  ) {}

  add(beside: DeclaredBlock, block: NewBlock): TopBlock[] {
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
    if (rival && block.names.length > 0) {
      if (keys.includes(this.settledKey(block) ?? '')) return [];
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
    const elsewhere = module
      .viewsOf(beside.base)
      .find((view) => view !== module && block.address === block.names[0] && view.find(block.address));
    if (elsewhere) {
      throw new EditError(
        `only one of Terraform and OpenTofu sees the existing ${block.address}. Give the new one another name`,
      );
    }
    return [module.addBlock(beside.base, block.code)];
  }
}
