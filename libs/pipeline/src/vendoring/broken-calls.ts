import { posix } from 'node:path';
import { leavesPackage, type MissingCall } from '@forkless/engine';
import { Refusal, shown } from '@forkless/model';
import { calledFrom } from '../reachable';
import { hasFolder, inUse, type PackageNode, patchedFiles } from './package-node';
import { dirCalled, folderOf, outwardPaths } from './surroundings';

/** The local calls that lead to no code, neither in the package nor around it. */
export const unfollowedCalls = (node: PackageNode): MissingCall[] =>
  node.patched.missingCalls.filter(
    (missing) => inUse(node, [missing.call]).length > 0 && dirCalled(node, missing) === undefined,
  );

/** The directories that a plain call of the module loads, by package. */
function loadedDirs(root: PackageNode): Map<PackageNode, Set<string>> {
  const loaded = new Map<PackageNode, Set<string>>();
  const pending: [PackageNode, string][] = [[root, '.']];
  for (const [node, entry] of pending) {
    const known = loaded.get(node) ?? new Set();
    if (known.has(entry)) continue;
    const dirs = calledFrom([entry], node.patched.localCalls);
    loaded.set(node, new Set([...known, ...dirs]));
    for (const link of node.links)
      if (link.target && dirs.has(posix.dirname(link.call.file))) pending.push([link.target, link.subdir]);
  }
  return loaded;
}

function brokenCall(node: PackageNode, { call, dir }: MissingCall): Refusal {
  const path = posix.join(folderOf(node), dir).replace(/\/$/, '');
  const problem = leavesPackage(path)
    ? 'lies outside the whole package, so no client could load it'
    : (node.owner ?? node).fetched.surroundings?.leftOut.includes(path)
      ? 'cannot be read, or is past the limits on a package'
      : 'holds no module in the package';
  return new Refusal(
    'invalid_package',
    `In ${node.label}, ${call.file} calls ${shown(call.source)} as module ${shown(call.name)}, which ${problem}. Use another version, or have the call fixed.`,
  );
}

/**
 * A package that could not be loaded as it would be served. A broken call in a submodule that the root does not use
 * only warns, since the rest works. So does one in a local folder, which may have what it calls beside it.
 */
export function brokenPackage(root: PackageNode, nodes: Iterable<PackageNode>) {
  let loaded: ReturnType<typeof loadedDirs> | undefined;
  for (const node of nodes) {
    const calls = unfollowedCalls(node);
    const { unmended } = node.fetched;
    if (
      unmended &&
      (calls.some(({ dir }) => leavesPackage(dir)) || outwardPaths(node).lost.some(({ isPlain }) => isPlain))
    )
      return { node, refusal: new Refusal(unmended.code, unmended.message) };
    if (calls.length === 0 || node.name === null) continue;
    const dirs = (loaded ??= loadedDirs(root)).get(node);
    // To the clients, a folder without code is an empty module.
    const broken = calls.find(
      ({ call, dir }) => dirs?.has(posix.dirname(call.file)) && !hasFolder(patchedFiles(node), dir),
    );
    if (broken) return { node, refusal: brokenCall(node, broken) };
  }
  return undefined;
}
