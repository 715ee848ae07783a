import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { CliError, messageOf } from '../errors';

const MAX_BYTES = 16 * 1024 * 1024;

export function readBytes(file: string): Buffer {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new CliError(`${file} does not exist. Check the path.`);
  if (stats.isDirectory()) throw new CliError(`${file} is a folder. Name a file.`);
  if (stats.size > MAX_BYTES)
    throw new CliError(`${file} is larger than 16 MB. Check that it is the right file.`);
  return readFileSync(file);
}

export function readText(file: string, { keepBom = false } = {}): string {
  const bytes = readBytes(file);
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: keepBom }).decode(bytes);
  } catch {
    throw new CliError(`${file} is not UTF-8 text. Save it as UTF-8.`);
  }
}

export const readJson = (file: string): unknown => jsonIn(readText(file), file);

export function jsonIn(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new CliError(`${file} is not valid JSON: ${messageOf(error)}`);
  }
}

/** Replaces a file whole or not at all. A link stays a link, and the mode stays unless one is given. */
export function writeText(file: string, text: string | Uint8Array, mode?: number): void {
  const exists = existsSync(file);
  const target = exists ? realpathSync(file) : file;
  if (exists && !statSync(target).isFile())
    throw new CliError(`${file} is not a regular file. Name another.`);
  const finalMode = mode ?? (exists ? statSync(target).mode : undefined);
  const draft = `${target}.${randomUUID()}`;
  mkdirSync(dirname(target), { recursive: true });
  try {
    writeFileSync(draft, text, { mode: finalMode });
    if (finalMode !== undefined) chmodSync(draft, finalMode);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

export function requireFolder(dir: string): void {
  const stats = statSync(dir, { throwIfNoEntry: false });
  if (!stats) throw new CliError(`${dir} does not exist. Check the path.`);
  if (!stats.isDirectory())
    throw new CliError(`${dir} is a file. Name the folder that holds the configuration.`);
}
