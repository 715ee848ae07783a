import { isUtf8 } from 'node:buffer';
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import { shown } from '@forkless/model';
import { invalidPackage } from '../refusals';
import type { SourcePackage } from '../upstream';
import { packageDate } from './package-date';
import { Budget, PackageTree } from './package-tree';

// What git and the clients keep in a working folder. State can hold secrets.
const NOT_THE_MODULE = /^(\.git|\.terraform|\.terragrunt-cache|terraform\.tfstate(\..+)?)$/;

/** Reads a module from disk as if it were an upstream's package. `isSkipped` is asked about every entry. */
export function readFolder(root: string, isSkipped: (path: string) => boolean = () => false): SourcePackage {
  const tree = new PackageTree();
  const budget = new Budget();
  const times: number[] = [];
  const read = (dir: string): void => {
    for (const bytes of readdirSync(join(root, dir), 'buffer')) {
      const name = bytes.toString();
      const path = posix.join(dir, name);
      if (isSkipped(path) || NOT_THE_MODULE.test(name)) continue;
      if (!isUtf8(bytes)) throw invalidPackage(`the name of ${shown(path)} is not UTF-8`);
      const full = join(root, path);
      const stats = lstatSync(full);
      if (stats.isDirectory()) read(path);
      if (stats.isSymbolicLink()) tree.add(path, { target: readlinkSync(full) });
      if (!stats.isFile()) continue;
      budget.spend(path, stats.size);
      times.push(stats.mtimeMs);
      tree.add(path, { content: readFileSync(full), executable: (stats.mode & 0o100) !== 0 });
    }
  };
  read('.');
  const files = tree.files();
  if (files.size === 0) throw invalidPackage('it holds no files');
  return { files, date: packageDate(times), commit: null };
}
