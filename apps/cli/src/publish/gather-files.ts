import { closeSync, existsSync, lstatSync, openSync, readSync, type Stats } from 'node:fs';
import { join, posix } from 'node:path';
import type { PackageFiles } from '@forkless/engine';
import { isConfigFile } from '@forkless/engine/reader';
import { type LeftOutFile, Refusal, shown, whyContentIsLeftOut, whyNameIsLeftOut } from '@forkless/model';
import { readFolder } from '@forkless/upstream';
import ignore from 'ignore';
import { CliError } from '../errors';
import { readText, requireFolder } from '../files/text-file';

const IGNORE_FILE = '.terraformignore';

/** A state may be past the limit for a file, so only its start is read. */
function headOf(file: string): Uint8Array {
  const head = new Uint8Array(512);
  const descriptor = openSync(file, 'r');
  try {
    return head.subarray(0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}

function forThePublisher(dir: string, error: unknown): unknown {
  if (!(error instanceof Refusal)) return error;
  const cause =
    'problem' in error ? `${String(error.problem)}.` : error.message.replace(/ Use a smaller.*/, '');
  return new CliError(
    `${dir} cannot be published: ${cause} Change the folder, or list what the module does not need in ${IGNORE_FILE}.`,
  );
}

/** The files of a folder that are published, and what is not. A link becomes a copy of what it leads to. */
export function gatherFiles(dir: string): { files: PackageFiles; leftOut: LeftOutFile[] } {
  requireFolder(dir);
  const ignoreFile = join(dir, IGNORE_FILE);
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(
    existsSync(ignoreFile) ? readText(ignoreFile).split(/[\r\n]+/) : [],
  );
  const leftOut: LeftOutFile[] = [];
  const links: string[] = [];

  const whyLeftOut = (path: string, stats: Stats | undefined): string | undefined =>
    whyNameIsLeftOut(posix.basename(path)) ??
    (rules.ignores(stats?.isDirectory() ? `${path}/` : path) ? `listed in ${IGNORE_FILE}` : undefined) ??
    (stats?.isFile() ? whyContentIsLeftOut(headOf(join(dir, path))) : undefined);
  const isSkipped = (path: string): boolean => {
    const stats = lstatSync(join(dir, path), { throwIfNoEntry: false });
    const reason = whyLeftOut(path, stats);
    if (reason) leftOut.push({ path, reason });
    else if (stats?.isSymbolicLink()) links.push(path);
    return reason !== undefined;
  };

  let files: PackageFiles;
  try {
    ({ files } = readFolder(dir, isSkipped));
  } catch (error) {
    throw forThePublisher(dir, error);
  }
  const paths = [...files.keys()];
  for (const link of links.filter(
    (path) => !files.has(path) && !paths.some((other) => other.startsWith(`${path}/`)),
  )) {
    if (isConfigFile(link))
      throw new CliError(
        `${shown(link)} is a link to a file that is missing or left out, so the module would lack its code. Mend or remove the link.`,
      );
    leftOut.push({ path: link, reason: 'a link to nothing that is published' });
  }
  return { files, leftOut };
}
