import { posix } from 'node:path';
import { PackageError } from '../errors';
import type { PackageFile, PackageFiles } from '../model/package-files';
import type { ConfigFile } from '../module/config-file';
import { isConfigFile } from '../module/config-name';
import { fileDigest } from '../module/file-content';
import type { TopBlock } from '../module/top-block';
import { type CodeReader, declarationsIn, differingKeys, isBoundToFile } from './package-code';

export interface BlockDifference {
  readonly dir: string;
  /** What it declares. */
  readonly key: string;
  readonly before: readonly TopBlock[];
  readonly after: readonly TopBlock[];
}

export interface Differences {
  readonly blocks: readonly BlockDifference[];
  readonly files: readonly string[];
}

export const sameContent = (a: PackageFile | undefined, b: PackageFile | undefined): boolean =>
  a === b || (!!a && !!b && a.executable === b.executable && fileDigest(a.content) === fileDigest(b.content));

/** What differs in meaning. The modules of `byFile` are compared file by file, and the others block by block. */
export function comparePackages(
  before: PackageFiles,
  after: PackageFiles,
  reader: CodeReader,
  byFile: ReadonlySet<string> = new Set(),
): Differences {
  const [was, is] = [reader.modules(before), reader.modules(after)];
  const blocks: BlockDifference[] = [];
  const comparedAsBlocks = new Set<string>();
  for (const [dir, now] of is) {
    const earlier = was.get(dir);
    if (!Array.isArray(earlier) || !Array.isArray(now) || byFile.has(dir)) continue;
    const [old, current] = [earlier, now].map((files) => {
      const free = files.filter(({ path }) => !isBoundToFile(path, [before, after]));
      for (const { path } of free) comparedAsBlocks.add(path);
      return declarationsIn(free);
    });
    if (!old || !current) continue;
    for (const key of differingKeys(old, current))
      blocks.push({ dir, key, before: old.get(key) ?? [], after: current.get(key) ?? [] });
  }

  const sameCode = (path: string): boolean => {
    if (!isConfigFile(path) || !is.has(posix.dirname(path))) return false;
    const [old, current] = [reader.file(before, path), reader.file(after, path)];
    const isCode = (file: typeof old): file is ConfigFile => !!file && !(file instanceof PackageError);
    return (
      isCode(old) &&
      isCode(current) &&
      differingKeys(declarationsIn([old]), declarationsIn([current])).length === 0
    );
  };
  const files = [...new Set([...after.keys(), ...before.keys()])].filter(
    (path) =>
      !comparedAsBlocks.has(path) && !sameContent(before.get(path), after.get(path)) && !sameCode(path),
  );
  return { blocks, files: files.sort() };
}
