import type { PackageFile, PackageFiles } from '@forkless/engine';
import { type Budget, type PackageTree, Unread } from './package-tree';

/** A repository or archive whose names are known. Content may be read only when it is asked for. */
export interface Shelf {
  readonly tree: PackageTree;
  /** Gives some of the tree's files their content, and counts them first. */
  load(files: PackageFiles, budget: Budget): Promise<Map<string, PackageFile>>;
}

/** For a tree that holds its content already. */
export const loadedShelf = (tree: PackageTree): Shelf => ({
  tree,
  async load(files, budget) {
    for (const [path, { content }] of files) budget.spend(path, content.length);
    return new Map(files);
  },
});

/** Runs a look into the tree, and reads the git submodules that it enters. */
export async function lookInto<T>({ tree }: Shelf, look: (tree: PackageTree) => T): Promise<T> {
  for (;;) {
    try {
      return look(tree);
    } catch (error) {
      if (!(error instanceof Unread)) throw error;
      await error.read();
    }
  }
}
