import { parse } from '@forkless/hcl';
import { isOverrideFile } from './config-name';
import { type BlockOwner, TopBlock } from './top-block';

/** A file of a module, in either syntax, as a list of blocks. */
export abstract class ConfigFile implements BlockOwner {
  readonly blocks: TopBlock[] = [];
  readonly override: boolean;
  /** The blocks added after each of the file's own. */
  protected readonly followers = new Map<TopBlock, TopBlock[]>();
  private readonly anchors = new Map<TopBlock, TopBlock>();

  constructor(readonly path: string) {
    this.override = isOverrideFile(path);
  }

  get changed(): boolean {
    return this.blocks.some((block) => block.edited || block.added || block.removed);
  }

  /** The file's text now. Also gives each block its line. */
  abstract render(): string;

  /** One block's code in the style of this file near `anchor`. */
  protected abstract styled(anchor: TopBlock, code: string): string;

  add(beside: TopBlock, code: string): TopBlock {
    const anchor = this.anchors.get(beside) ?? beside;
    const doc = { ...parse(this.styled(anchor, code), this.path), origin: anchor.originalDoc };
    const [block] = doc.body.blocks;
    if (block === undefined) throw new Error('The code to add holds no block');
    const added = new TopBlock(this, doc, block, true);
    this.blocks.push(added);
    this.anchors.set(added, anchor);
    this.followers.set(anchor, [...(this.followers.get(anchor) ?? []), added]);
    return added;
  }
}
