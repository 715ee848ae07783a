import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { parseRemoteSource, readRemote } from '@forkless/module-source';
import { realPath } from '../files/real-path';
import { walk } from '../files/walk';
import { isLocalSource } from '../verify/call-source';
import { declaredCalls } from '../verify/declared-calls';
import type { InstalledCall } from '../verify/installed-calls';
import { cleanPath } from '../verify/same-source';

const hashed = (text: string): string => createHash('sha1').update(text).digest('base64url');

function cachesOf(unitDir: string): string[] {
  const cache = resolve(unitDir, process.env['TG_DOWNLOAD_DIR'] || '.terragrunt-cache');
  return [...new Set([resolve(unitDir), realPath(unitDir)])].map((unit) => join(cache, hashed(unit)));
}

/** A state that lies only in the unit's cache. One that was migrated leaves an empty file. */
export function strandedState(unitDir: string): string | undefined {
  const isInUnit = (path: string): boolean =>
    existsSync(join(unitDir, /(terraform\.tfstate\.d\/[^/]+\/)?[^/]+$/.exec(path)?.[0] ?? path));
  return cachesOf(unitDir)
    .filter((cache) => existsSync(cache))
    .flatMap((cache) =>
      [...walk(cache, ({ name }) => name === '.terraform' || name === '.git')]
        .filter(([path, entry]) => entry.isFile() && path.endsWith('.tfstate') && !isInUnit(path))
        .map(([path]) => join(cache, path)),
    )
    .find((file) => statSync(file).size > 0);
}

/**
 * The package that Terragrunt fetched for a unit's source as it is written now. Terragrunt names its folder by hashes
 * of the unit's path and of the source, and notes a hash of the query in it.
 */
export function cachedPackage(unitDir: string, source: string): InstalledCall | undefined {
  const parsed = parseRemoteSource(source);
  const remote = readRemote(parsed);
  const { query } = parsed;
  const { subdir } = remote.kind === 'git' ? remote : parsed;
  const location = remote.kind === 'git' ? `git::${remote.url}` : parsed.location;
  const parameters = new URLSearchParams(query);
  parameters.sort();
  const root = cachesOf(unitDir)
    .map((cache) => join(cache, hashed(location)))
    .find((folder) => {
      const note = join(folder, '.terragrunt-source-version');
      return existsSync(note) && readFileSync(note, 'utf8') === hashed(parameters.toString());
    });
  if (!root) return undefined;
  const usedDirs = withLocalCalls(root, cleanPath(subdir));
  return { key: 'terraform', source, root, usedDirs, installed: true, findings: [], notes: [] };
}

function withLocalCalls(root: string, first: string): string[] {
  const dirs = new Set([first]);
  for (const dir of dirs) {
    const calls = declaredCalls(join(root, dir));
    for (const source of calls instanceof Error ? [] : calls.flatMap(({ sources }) => sources)) {
      const called = source && isLocalSource(source) && posix.join(dir, cleanPath(source));
      if (called && !called.startsWith('..')) dirs.add(called);
    }
  }
  return [...dirs];
}
