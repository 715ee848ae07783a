import { posix } from 'node:path';
import { quote } from '@forkless/hcl';
import type { PackageFiles, ParsedFiles } from '../model/package-files';
import type { RemoteCall } from '../model/patch';
import { NO_PROVIDER_SCHEMAS } from '../module/language-schema';
import { configPathsByDir, loadDirectory, writeBack } from '../module/load-directory';
import { callArgument, type ModuleDir } from '../module/module-dir';
import type { DeclaredBlock } from '../module/declared-block';
import { removePath } from '../operations/remove-path';
import { setPath } from '../operations/set-path';
import { inputsPassedBy } from '../soundness/call-faults';

/** `dir` is where a local call leads. */
function callsIn(modules: readonly ModuleDir[]): { target: DeclaredBlock; call: RemoteCall; dir?: string }[] {
  return modules.flatMap((module) => {
    const local = new Map(module.calls.map(({ target, dir }) => [target, dir]));
    return module.ofKind('module').flatMap((target) => {
      const source = callArgument(target, 'source');
      if (source === undefined) return [];
      const version = callArgument(target, 'version') ?? null;
      const call = { file: target.base.file, name: target.name, source, version };
      return [{ target, call, dir: local.get(target) }];
    });
  });
}

const keyOf = ({ file, name, source, version }: RemoteCall) => JSON.stringify([file, name, source, version]);

/** The calls that lead to none of the `patched` directories. */
export function outwardCalls(modules: readonly ModuleDir[], patched: ReadonlyMap<string, unknown>) {
  const calls = [...new Map(callsIn(modules).map((found) => [keyOf(found.call), found])).values()];
  return {
    remoteCalls: calls.flatMap(({ call, dir }) => (dir === undefined ? call : [])),
    missingCalls: calls.flatMap(({ call, dir }) =>
      dir === undefined || patched.has(dir) ? [] : { call, dir },
    ),
  };
}

/** The inputs that a call passes. Undefined if the package has no such call. */
export function argumentsOfCall(files: PackageFiles, wanted: RemoteCall): string[] | undefined {
  const dir = posix.dirname(wanted.file);
  const { modules } = loadDirectory(files, dir, configPathsByDir(files).get(dir) ?? [], NO_PROVIDER_SCHEMAS);
  const found = callsIn(modules).find(({ call }) => keyOf(call) === keyOf(wanted));
  return found && inputsPassedBy(found.target);
}

export interface CallChange {
  readonly call: RemoteCall;
  readonly source?: string;
  /** Null deletes it, as a call to a local path needs. */
  readonly version: string | null;
}

export function rewriteRemoteCalls(
  files: PackageFiles,
  changes: readonly CallChange[],
  parsed?: ParsedFiles,
): PackageFiles {
  const pathsByDir = configPathsByDir(files);
  const dirs = new Set(changes.map(({ call }) => posix.dirname(call.file)));
  const directories = [...dirs].map((dir) =>
    loadDirectory(files, dir, pathsByDir.get(dir) ?? [], NO_PROVIDER_SCHEMAS, parsed),
  );
  const calls = callsIn(directories.flatMap(({ modules }) => modules));
  const wanted = new Map(changes.map((change) => [keyOf(change.call), change]));
  const missing = new Set(wanted.keys());
  for (const { target, call } of calls) {
    const change = wanted.get(keyOf(call));
    if (!change) continue;
    missing.delete(keyOf(call));
    if (change.source !== undefined) setPath(target, ['source'], quote(change.source), NO_PROVIDER_SCHEMAS);
    if (change.version === null) removePath(target, ['version']);
    else setPath(target, ['version'], quote(change.version), NO_PROVIDER_SCHEMAS);
  }
  if (missing.size > 0) throw new Error(`The package has no such module call: ${[...missing].join(', ')}`);
  return writeBack(
    files,
    directories.flatMap((directory) => directory.files),
  );
}
