import { applySplices, linesOf, type Block, type HclFile, type Splice } from '@forkless/hcl';
import { EditError, SizeError } from '../errors';

/** How much rules may add to one block. */
const MAX_BLOCK_GROWTH = 512 * 1024;

/** The file that a block stands in. */
export interface BlockOwner {
  readonly path: string;
  readonly override: boolean;
  add(beside: TopBlock, code: string): TopBlock;
}

/** A top-level block in native syntax. An edit parses this block again, not its file. */
export class TopBlock {
  /** `block`'s offsets are into `doc.text`; an edit replaces both. */
  doc: HclFile;
  block: Block;
  readonly original: Block;
  removed = false;
  /** Where it starts in the file as written. Set once the file is rendered. */
  line = 1;

  constructor(
    readonly owner: BlockOwner,
    readonly originalDoc: HclFile,
    block: Block,
    readonly added = false,
  ) {
    this.doc = originalDoc;
    this.block = this.original = block;
  }

  get file(): string {
    return this.owner.path;
  }

  get edited(): boolean {
    return this.block !== this.original;
  }

  /** How many characters longer it is than the upstream's, which has none of an added block. */
  get growth(): number {
    const length = ({ start, end }: Block) => end - start;
    return length(this.block) - (this.added ? 0 : length(this.original));
  }

  /** Its whole lines. */
  get text(): string {
    const { start, end } = linesOf(this.doc, this.block);
    return this.doc.text.slice(start, end);
  }

  edit(splices: readonly Splice[]): void {
    if (splices.length === 0) return;
    const doc = applySplices(this.doc, splices, linesOf(this.doc, this.block));
    const [block, ...others] = doc.body.items;
    const headOf = ({ type, labels }: Block) => JSON.stringify([type, labels]);
    if (block?.kind !== 'block' || others.length > 0 || headOf(block) !== headOf(this.block))
      throw new EditError(
        'the edit would rename the block, or reach outside it. Keep its first line and its braces',
      );
    if (doc.text.length > this.original.end - this.original.start + MAX_BLOCK_GROWTH) {
      throw new SizeError(
        `the block would grow by more than the limit of ${MAX_BLOCK_GROWTH / 1024} KB. Write less into it`,
      );
    }
    this.doc = doc;
    this.block = block;
  }
}
