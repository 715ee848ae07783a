import { lstatSync, readdirSync, statSync } from 'node:fs';
import { basename, join, posix, resolve } from 'node:path';
import { isConfigFile } from '@forkless/engine/reader';
import { decodeSource, encodeSource } from '@forkless/hcl';
import { pathWithin } from '../files/real-path';
import { readBytes } from '../files/text-file';
import { pathFrom } from '../files/walk';
import type { Rewrite } from '../files/write-together';
import { TERRAGRUNT_FILE } from '../sources/source-files';
import type { Copy, Remarks } from './model';
import { type Change, pointCalls, type Pointer } from './point-calls';

/** A directory with calls to rewrite: your own, or one in a copy. */
interface Caller {
  readonly pointers: Map<string, Pointer>;
  readonly copy?: Copy;
}

/** Gives the rewrites of your own files, by their paths from `root`. A call inside a copy is rewritten in that copy. */
export function rewriteCallers(
  root: string,
  copies: ReadonlyMap<string, Copy>,
  remarks: Remarks,
): { files: Rewrite[]; changed: Change[] } {
  const result = { files: [] as Rewrite[], changed: [] as Change[] };
  for (const [dir, { pointers, copy }] of callersOf(copies, remarks)) {
    const calls = [...pointers.values()].map(({ call }) => call.address);
    const code = copy ? codeInCopy(copy, dir) : ownCode(dir, calls.includes(TERRAGRUNT_FILE));
    const before = new Map(code.map(([file, bytes]) => [pathFrom(root, file), decodeSource(bytes)]));
    const { after, changed } = pointCalls(before, pointers, remarks);
    result.changed.push(...changed);

    for (const [path, text] of after) {
      if (text === before.get(path)) continue;
      const file = resolve(root, path);
      if (copy) {
        copy.files.set(pathFrom(copy.folder, file), { content: encodeSource(text), executable: false });
        continue;
      }
      result.files.push({ path, before: before.get(path) ?? '', after: text });
      if (lstatSync(file).isSymbolicLink()) {
        const message =
          'It is a link, and a relative source cannot fit every folder that reads it. Put a copy of the file in its place.';
        remarks.problems.push({ call: path, code: 'linked_file', message });
      } else if (!pathWithin(root, file)) {
        const message = `${path} is outside this configuration. Any other that calls it gets the same copy, whatever it has installed.`;
        remarks.warnings.push({ code: 'shared_module', message });
      }
    }
  }
  return result;
}

function callersOf(copies: ReadonlyMap<string, Copy>, { problems }: Remarks): Map<string, Caller> {
  const callers = new Map<string, Caller>();
  for (const { folder, calls } of copies.values()) {
    for (const call of calls) {
      const copy = call.within && copies.get(call.within.digest);
      const dir = copy ? join(copy.folder, call.dir) : call.dir;
      const [subdir = '.'] = call.installed.usedDirs;
      // Terragrunt copies only what stands before the two slashes.
      const source =
        call.address === TERRAGRUNT_FILE
          ? `${localPath(dir, folder)}//${subdir}`
          : localPath(dir, join(folder, subdir));

      const caller = callers.get(dir) ?? { pointers: new Map<string, Pointer>(), copy };
      callers.set(dir, caller);
      const twin = caller.pointers.get(call.name);
      if (!twin) caller.pointers.set(call.name, { call, source });
      else if (twin.source !== source) {
        const message = `It is the same block as ${twin.call.address}, but another build is installed for it. Run \`terraform get -update\`.`;
        problems.push({ call: call.address, code: 'builds_differ', message });
      }
    }
  }
  return callers;
}

function localPath(from: string, to: string): string {
  const path = pathFrom(from, to);
  if (/(^|\/)\.\.?$/.test(path)) return `${path}/`;
  return path.startsWith('../') ? path : `./${path}`;
}

function ownCode(dir: string, isUnit: boolean): [string, Uint8Array][] {
  return readdirSync(dir)
    .sort()
    .map((name) => join(dir, name))
    .filter(
      (file) =>
        (isConfigFile(file) || (isUnit && basename(file) === TERRAGRUNT_FILE)) && statSync(file).isFile(),
    )
    .map((file) => [file, readBytes(file)]);
}

function codeInCopy({ folder, files }: Copy, dir: string): [string, Uint8Array][] {
  return [...files]
    .filter(([path]) => isConfigFile(path) && posix.dirname(path) === pathFrom(folder, dir))
    .map(([path, { content }]) => [join(folder, path), content]);
}
