import { type Dirent, readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';

/** Everything below `root` but folders, by POSIX path and in a fixed order. Links are listed, never followed. */
export function walk(root: string, skip: (entry: Dirent) => boolean = () => false): Map<string, Dirent> {
  const found = new Map<string, Dirent>();
  const visit = (prefix: string): void => {
    const entries = readdirSync(join(root, prefix), { withFileTypes: true });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (skip(entry)) continue;
      if (entry.isDirectory()) visit(`${prefix}${entry.name}/`);
      else found.set(prefix + entry.name, entry);
    }
  };
  visit('');
  return found;
}

/** A relative POSIX path; `.` for the root itself. */
export const pathFrom = (root: string, path: string): string =>
  relative(root, path).replaceAll(sep, '/') || '.';
