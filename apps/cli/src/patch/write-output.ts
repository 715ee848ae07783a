import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { PackageFiles } from '@forkless/engine';
import { CliError } from '../errors';
import { pathWithin } from '../files/real-path';
import { compareFiles } from '../verify/compare-files';
import { readManifest } from '../verify/read-manifest';

const contentsOf = (out: string): string[] => readdirSync(out).filter((name) => name !== '.git');

/** Refuses a folder where writing would lose something. An earlier result that nobody touched can be made again. */
export function checkOutput(dir: string, out: string, force: boolean): void {
  if (pathWithin(out, dir))
    throw new CliError(`--out ${out} is the module, or holds it. Name another folder.`);
  if (!existsSync(out)) return;
  if (!statSync(out).isDirectory()) throw new CliError(`--out ${out} is a file. Name a folder.`);
  if (contentsOf(out).length === 0) return;

  const earlier = readManifest(out);
  const hashes = earlier && 'manifest' in earlier ? earlier.manifest.files : undefined;
  if (!hashes && (pathWithin(dir, out) || pathWithin(out, '.') || pathWithin(out, homedir()))) {
    throw new CliError(`--out ${out} holds your own files. Name a new or empty folder.`);
  }
  if (force) return;
  const { edited = [], added = contentsOf(out) } = hashes ? compareFiles(out, hashes) : {};
  const [atRisk] = [...edited, ...added].filter((path) => !path.startsWith('.git/'));
  if (atRisk) {
    throw new CliError(
      `--out ${out} is not empty: ${atRisk} would be lost. Name another folder, or add --force to replace its contents.`,
    );
  }
}

/** Everything is written beside the old contents first, so a full disk leaves them as they were. */
export function writeOutput(dir: string, out: string, files: PackageFiles): void {
  const created = mkdirSync(out, { recursive: true });
  const old = contentsOf(out);
  const work = mkdtempSync(join(out, '.forkless-'));
  const moves: [string, string][] = [];
  const move = (names: string[], from: string, to: string): void => {
    for (const name of names) {
      renameSync(join(from, name), join(to, name));
      moves.unshift([join(to, name), join(from, name)]);
    }
  };
  try {
    for (const [path, { content, executable }] of files) {
      const file = join(work, 'new', path);
      mkdirSync(dirname(file), { recursive: true });
      const own = statSync(join(dir, path), { throwIfNoEntry: false });
      // A rule may have changed whether it is executable.
      const isKept = own !== undefined && own.isFile() && Boolean(own.mode & 0o100) === executable;
      const mode = isKept ? own.mode & 0o777 : executable ? 0o755 : 0o644;
      writeFileSync(file, content, { mode });
      chmodSync(file, mode);
    }
    mkdirSync(join(work, 'old'));
    move(old, out, join(work, 'old'));
    move(readdirSync(join(work, 'new')), join(work, 'new'), out);
  } catch (error) {
    for (const [from, to] of moves) renameSync(from, to);
    rmSync(created ?? work, { recursive: true, force: true });
    throw error;
  }
  rmSync(work, { recursive: true, force: true });
}
