import { posix } from 'node:path';
import type { Outcome } from '../outcomes';
import { calledFrom } from '../reachable';
import type { MergedPackage } from '../vendoring/merge-packages';

/** What one manifest speaks of: a directory, what lies below it, and what those call. */
export interface ManifestScope {
  readonly path: string;
  hasDir(dir: string): boolean;
  hasFile(file: string): boolean;
}

export function scopeOf(path: string, { dirs, calls }: MergedPackage): ManifestScope {
  const isBelow = (other: string) => path === '.' || `${other}/`.startsWith(`${path}/`);
  const called = calledFrom(dirs.filter(isBelow), calls);
  const hasDir = (dir: string) => called.has(dir) || isBelow(dir);
  // Every scope is asked about every change, and a file has many.
  const files = new Map<string, boolean>();
  const hasFile = (file: string): boolean => {
    if (!files.has(file)) files.set(file, hasDir(posix.dirname(file)));
    return files.get(file) === true;
  };
  return { path, hasDir, hasFile };
}

export const within = (scope: ManifestScope, { changes, appliesIn }: Outcome) => ({
  changes: changes.filter(({ file }) => scope.hasFile(file)),
  appliesIn: appliesIn.filter(scope.hasDir),
});
