import { randomUUID } from 'node:crypto';
import { chmodSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { PackageFiles } from '@forkless/engine';
import { decodeSource, encodeSource } from '@forkless/hcl';
import { CliError, messageOf } from '../errors';
import { readBytes, writeText } from './text-file';

/** A file's text as `decodeSource` read it, and what it is to become. */
export interface Rewrite {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

/**
 * Adds the folders and rewrites the files, or else leaves everything as it was. Paths are from `dir`. All is first
 * written under other names, so a full disk stops it before anything has changed.
 */
export function writeTogether(
  dir: string,
  rewrites: readonly Rewrite[],
  folders: ReadonlyMap<string, PackageFiles> = new Map(),
): void {
  const undo: (() => void)[] = [];
  const remove = (path: string) => () => rmSync(path, { recursive: true, force: true });
  const moves: { draft: string; target: string; takeBack: () => void }[] = [];
  const draftOf = (target: string, takeBack: () => void): string => {
    const draft = join(dirname(target), `.forkless-${randomUUID()}`);
    undo.unshift(remove(draft));
    moves.push({ draft, target, takeBack });
    return draft;
  };

  try {
    // Folders go first: even if the process is killed, no call points at one that is missing.
    for (const [path, files] of folders) {
      const folder = resolve(dir, path);
      const created = mkdirSync(dirname(folder), { recursive: true });
      if (created) undo.unshift(remove(created));
      writeFolder(draftOf(folder, remove(folder)), files);
    }
    for (const { path, before, after } of rewrites) {
      const file = resolve(dir, path);
      if (decodeSource(readBytes(file)) !== before) throw new Error(`${path} has changed since it was read`);
      const draft = draftOf(file, () => writeText(file, encodeSource(before)));
      const { mode } = statSync(file);
      writeFileSync(draft, encodeSource(after), { mode });
      chmodSync(draft, mode);
    }
    for (const { draft, target, takeBack } of moves) {
      renameSync(draft, target);
      undo.unshift(takeBack);
    }
  } catch (error) {
    for (const step of undo) step();
    throw new CliError(
      `Nothing was written: ${messageOf(error)}. Run the command again once that is settled.`,
    );
  }
}

function writeFolder(folder: string, files: PackageFiles): void {
  for (const [path, { content, executable }] of files) {
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode: executable ? 0o755 : 0o644 });
  }
}
