import { posix } from 'node:path';
import {
  type CallChange,
  type Change,
  type PackageFile,
  type PackageFiles,
  type ParsedFiles,
  rewriteRemoteCalls,
} from '@forkless/engine';
import { type ChangedFile, lineMover } from '../file-diff';
import type { DirCall } from '../reachable';
import { withAddedFilesHidden } from './added-files';
import { type Layout, staysInPlace } from './layout';
import { type PackageNode, patchedFiles } from './package-node';
import { heldInPlace, localSource, withPathsPointed } from './point-calls';
import { guardFor } from './unpatched-guard';

export interface MergedPackage {
  readonly files: PackageFiles;
  readonly changed: readonly ChangedFile[];
  readonly dirs: readonly string[];
  readonly calls: readonly DirCall[];
  /** The files in which a `fileset` was made to leave out the files that Forkless adds. */
  readonly filteredIn: readonly string[];
  /** Gives a change of the engine's its file and line in what is served. */
  place(node: PackageNode, change: Change): Change;
}

/** Puts the packages into one, with each call pointed at its vendored copy or pinned to its version. */
export function mergePackages(layout: Layout, parsed?: ParsedFiles): MergedPackage {
  const files = new Map<string, PackageFile>();
  const changed: ChangedFile[] = [];
  const dirs: string[] = [];
  const calls: DirCall[] = [];
  const filteredIn: string[] = [];
  const movers = new Map<string, (line: number) => number>();
  const pathIn = (node: PackageNode, path: string) => posix.join(layout.get(node) ?? '.', path);

  for (const node of layout.keys()) {
    dirs.push(...node.dirs.map((dir) => pathIn(node, dir)));
    calls.push(
      ...node.patched.localCalls.map(({ from, to }) => ({ from: pathIn(node, from), to: pathIn(node, to) })),
    );
    const rewrites: CallChange[] = [];
    for (const link of node.links) {
      if (!link.target) continue;
      const { call, target } = link;
      if (staysInPlace(target)) {
        rewrites.push(...heldInPlace(call, link.source, target));
      } else {
        const [from, to] = [pathIn(node, posix.dirname(call.file)), pathIn(target, link.subdir)];
        calls.push({ from, to });
        // The surroundings keep their layout.
        if (node.owner && target.owner) continue;
        rewrites.push({ call, source: localSource(from, to), version: null });
      }
    }
    const patched = patchedFiles(node);
    const pointed = withPathsPointed(rewriteRemoteCalls(patched, rewrites, parsed), node, layout);
    const hidden = withAddedFilesHidden(pointed, node, layout);
    filteredIn.push(...hidden.filteredIn);
    const guards = node.patched.skipped.map((skipped) => guardFor(patched, skipped));
    for (const name of node.patched.removed)
      changed.push({ path: pathIn(node, name), before: node.files.get(name), after: undefined });
    for (const [name, file] of new Map([...hidden.files, ...guards])) {
      const path = pathIn(node, name);
      const before = node.files.get(name);
      const beforeRewrite = node.patched.changed.get(name);
      files.set(path, file);
      if (file !== before) changed.push({ path, before, after: file });
      if (beforeRewrite && file !== beforeRewrite) movers.set(path, lineMover(beforeRewrite, file));
    }
  }
  return {
    files,
    changed: changed.sort((a, b) => (a.path < b.path ? -1 : 1)),
    dirs: dirs.sort(),
    calls,
    filteredIn,
    place(node, { file: name, address, line, action }) {
      const file = pathIn(node, name);
      return { file, address, line: movers.get(file)?.(line) ?? line, action };
    },
  };
}
