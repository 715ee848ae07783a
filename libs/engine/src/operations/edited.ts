import type { TopBlock } from '../module/top-block';
import type { Path } from '../paths';

/** A change whose line is not known yet. */
export interface Edited {
  readonly block: TopBlock;
  readonly action: string;
  /** Where in the block, as far as that still exists. */
  readonly path?: Path;
}
