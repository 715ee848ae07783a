import { isUtf8 } from 'node:buffer';
import { lstat, readdir, readFile, readlink } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { shown } from '@forkless/model';
import { invalidPackage } from '../refusals';
import type { SourcePackage } from '../upstream';
import { packageDate } from './package-date';
import { Budget, PackageTree } from './package-tree';

// What git and the clients keep in a working folder. State can hold secrets.
const NOT_THE_MODULE = /^(\.git|\.terraform|\.terragrunt-cache|terraform\.tfstate(\..+)?)$/;

/** Reads a module from disk as if it were an upstream's package. */
export async function readFolder(
  root: string,
  isSkipped: (path: string) => boolean = () => false,
): Promise<SourcePackage> {
  const tree = new PackageTree();
  const budget = new Budget();
  const times: number[] = [];
  const read = async (dir: string): Promise<void> => {
    for (const bytes of await readdir(join(root, dir), 'buffer')) {
      const name = bytes.toString();
      if (NOT_THE_MODULE.test(name)) continue;
      const path = posix.join(dir, name);
      if (isSkipped(path)) continue;
      if (!isUtf8(bytes)) throw invalidPackage(`the name of ${shown(path)} is not UTF-8`);
      const full = join(root, path);
      const stats = await lstat(full);
      if (stats.isDirectory()) await read(path);
      if (stats.isSymbolicLink()) tree.add(path, { target: await readlink(full) });
      if (!stats.isFile()) continue;
      budget.spend(path, stats.size);
      times.push(stats.mtimeMs);
      tree.add(path, { content: await readFile(full), executable: (stats.mode & 0o100) !== 0 });
    }
  };
  await read('.');
  return { files: tree.files(), date: packageDate(times), commit: null };
}
