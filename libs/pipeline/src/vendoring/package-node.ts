import { posix } from 'node:path';
import type { PackageFiles, RemoteCall } from '@forkless/engine';
import type { PolicyControl, PolicyRule } from '@forkless/model';
import type { ModuleSource } from '@forkless/module-source';
import type { NestedPackage } from '../build-request';
import type { Patched } from '../patch-one';
import type { Identity } from './identity';

export type Link = { readonly call: RemoteCall; readonly source: ModuleSource } & (
  | { readonly target: PackageNode; readonly subdir: string }
  | { readonly target: null; readonly reason: string }
);

/** One package, however many calls lead to it. */
export interface PackageNode extends Identity {
  readonly fetched: NestedPackage;
  /** The fetched files, without any manifest. */
  readonly files: PackageFiles;
  readonly depth: number;
  /** For a part of a module's surroundings: that module. */
  readonly owner?: PackageNode;
  /** Its surroundings, once it is seen to use them: each sibling, and first all the rest. */
  parts: readonly PackageNode[];
  /** A call names it in a way by which a client would get another module, or none. */
  needsCopy: boolean;
  /** The rules that match it or one of its callers and are not for other versions of it, in the policy's order. */
  rules: readonly PolicyRule[];
  /** Its module, and all that call it. */
  lineage: readonly string[];
  /** Those that are not left out, with the settings that its lineage gives them. */
  controls: readonly PolicyControl[];
  readonly calledDirs: Set<string>;
  patched: Patched;
  /** The patched directories in use: of a nested package, only those that its callers reach. */
  dirs: readonly string[];
  links: readonly Link[];
}

export const NOT_PATCHED: Patched = {
  ok: true,
  changed: new Map(),
  removed: [],
  rules: [],
  controls: [],
  patchedDirs: [],
  skipped: [],
  warnings: [],
  localCalls: [],
  remoteCalls: [],
  missingCalls: [],
  upwardPaths: [],
  usesPathModule: false,
  written: 0,
};

/** What the package holds once the rules have added and removed their files. */
export function patchedFiles({ files, patched }: PackageNode): PackageFiles {
  const result = new Map([...files, ...patched.changed]);
  for (const path of patched.removed) result.delete(path);
  return result;
}

export const hasFolder = (files: PackageFiles, dir: string): boolean =>
  dir === '.' || [...files.keys()].some((path) => path.startsWith(`${dir}/`));

/** Those of its calls or paths that stand in a directory in use. */
export const inUse = <Item extends { readonly file: string }>(
  { dirs }: PackageNode,
  items: readonly Item[],
): Item[] => items.filter(({ file }) => dirs.includes(posix.dirname(file)));
