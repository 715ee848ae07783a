import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { sha256 } from '@forkless/artifact';
import { isConfigFile } from '@forkless/engine/reader';
import type { Manifest } from '@forkless/model';
import { checkFiles } from './check-files';
import { compareFiles, type FileDifferences } from './compare-files';

type Hashes = Readonly<Record<string, string>>;

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() === true;

const differs = (root: string, hashes: Hashes) => (path: string) =>
  !isFile(join(root, path)) || sha256(readFileSync(join(root, path))) !== hashes[path];

/** The client fetched this package itself: perhaps as a git clone, with links, and as one folder of a repository. */
function upstreamDifferences(root: string, hashes: Hashes): FileDifferences {
  const isLinkedFolder = (path: string): boolean =>
    Object.keys(hashes).some((known) => known.startsWith(`${path}/`));
  const { edited, removed, added } = compareFiles(root, hashes);
  return {
    edited: edited.filter(differs(root, hashes)),
    removed: removed.filter(differs(root, hashes)),
    added: added.filter((path) => !/^\.git(\/|$)/.test(path) && !isLinkedFolder(path)),
  };
}

/** The hashes hold only part of the repository. But of a directory with code, they hold all the code. */
function differencesAround(root: string, hashes: Hashes): FileDifferences {
  const paths = Object.keys(hashes);
  const changed = paths.filter(differs(root, hashes));
  const present = paths.filter((path) => isConfigFile(path) && isFile(join(root, path)));
  const code = [...new Set(present.map((path) => posix.dirname(path)))].flatMap((dir) =>
    readdirSync(join(root, dir)).map((name) => posix.join(dir, name)),
  );
  return {
    edited: changed.filter((path) => isFile(join(root, path))),
    removed: changed.filter((path) => !isFile(join(root, path))),
    added: code.filter((path) => isConfigFile(path) && !Object.hasOwn(hashes, path)),
  };
}

/** Holds a module that its caller's build left in place to the hashes in the caller's manifest. */
export function checkPinned(
  root: string,
  folder: string,
  { files, surroundings = {} }: Manifest['build']['pinned_calls'][number],
  ignore?: readonly string[],
) {
  const own = checkFiles(upstreamDifferences(join(root, folder), files), ignore);
  const fromRoot = Object.entries(surroundings).map(
    ([path, hash]) => [posix.join(folder, path), hash] as const,
  );
  const around = checkFiles(differencesAround(root, Object.fromEntries(fromRoot)), ignore);
  return { findings: [...own.findings, ...around.findings], notes: own.notes };
}
