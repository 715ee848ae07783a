import { sha256 } from '@forkless/artifact';
import type { PackageFiles, ParsedFiles } from '@forkless/engine';
import type { HclFile } from '@forkless/hcl';
import { LRUCache } from 'lru-cache';

/** Of HCL. Its trees take some twenty times as much. */
const KEPT_BYTES = 1024 * 1024;

/** The syntax trees of upstream files, since one module is mostly built under several policies in a row. */
export class KeptTrees {
  private readonly trees = new LRUCache<string, HclFile>({
    maxSize: KEPT_BYTES,
    sizeCalculation: ({ text }) => text.length + 100,
  });

  /** For files that rules may have changed, which no other build will meet. */
  readonly readOnly: ParsedFiles = {
    get: (content) => this.trees.get(sha256(content)),
    set: () => undefined,
  };

  /** A large package gets the thread's whole heap: whether it fits must not depend on what was built before. */
  forPatching(files: PackageFiles): ParsedFiles | undefined {
    const bytes = [...files.values()].reduce((sum, { content }) => sum + content.length, 0);
    if (bytes > KEPT_BYTES) return void this.trees.clear();
    return { ...this.readOnly, set: (content, file) => this.trees.set(sha256(content), file) };
  }
}
