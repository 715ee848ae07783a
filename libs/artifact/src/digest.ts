import { createHash } from 'node:crypto';
import type { PackageFile, PackageFiles } from '@forkless/engine';

export const sha256 = (data: Uint8Array | string): string => createHash('sha256').update(data).digest('hex');

const hashes = new WeakMap<PackageFile, string>();

export function hashOf(file: PackageFile): string {
  const hash = hashes.get(file) ?? sha256(file.content);
  hashes.set(file, hash);
  return hash;
}

/** A copy of a file in another thread is hashed again, unless its hash is sent along and remembered there. */
export const hashesToSend = (files: Iterable<PackageFile>): Map<PackageFile, string> =>
  new Map(Array.from(files, (file) => [file, hashOf(file)]));

export function rememberHashes(sent: ReadonlyMap<PackageFile, string>): void {
  for (const [file, hash] of sent) hashes.set(file, hash);
}

/** By code unit, which no locale changes. */
export const sortedFiles = (files: PackageFiles): [string, PackageFile][] =>
  [...files].sort(([a], [b]) => (a < b ? -1 : 1));

export const fileHashes = (files: PackageFiles): Record<string, string> =>
  Object.fromEntries(sortedFiles(files).map(([path, file]) => [path, hashOf(file)]));

/** Names a package by its paths, execute bits and content, however it was packed. */
export function contentDigest(files: PackageFiles): string {
  const lines = sortedFiles(files).map(
    ([path, file]) => `${file.executable ? 755 : 644} ${hashOf(file)} ${path}\0`,
  );
  return `sha256:${sha256(lines.join(''))}`;
}
