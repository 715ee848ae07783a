import { posix } from 'node:path';
import { reachable } from '../reachable';
import type { PackageNode } from './package-node';
import { folderOf } from './surroundings';

export const VENDOR_DIR = 'forkless_modules';

/** Where each package lies in what is served. One that is not here is left for the client to fetch. */
export type Layout = ReadonlyMap<PackageNode, string>;

const targetsOf = (node: PackageNode): PackageNode[] => [
  ...node.links.flatMap(({ target }) => target ?? []),
  ...node.parts,
];

export const withCallees = (node: PackageNode): PackageNode[] => [...reachable([node], targetsOf)];

/** Moving a package changes its `path.module`, which can replace resources: that is worth it only for a change. */
export const staysInPlace = (node: PackageNode): boolean =>
  !node.owner &&
  [node, ...node.parts].some(({ patched }) => patched.usesPathModule) &&
  withCallees(node).every(
    ({ patched, needsCopy }) => patched.changed.size + patched.removed.length === 0 && !needsCopy,
  );

export function layOut(root: PackageNode): Layout {
  const [, ...vendored] = reachable([root], (node) =>
    targetsOf(node).filter((target) => !staysInPlace(target)),
  );
  const taken = [...root.files.keys()]
    .map((path) => `${path.toLowerCase()}/`)
    .filter((path) => path.startsWith(VENDOR_DIR));
  const layout = new Map([[root, '.']]);
  for (const node of vendored.filter(({ kind }) => kind !== 'sibling')) {
    const first = posix.join(VENDOR_DIR, node.home);
    let path = first;
    for (let copy = 2; taken.some((other) => other.startsWith(`${path}/`)); copy++) path = `${first}-${copy}`;
    taken.push(`${path}/`);
    layout.set(node, path);
    for (const sibling of node.owner?.parts.slice(1) ?? [])
      layout.set(sibling, posix.join(path, folderOf(sibling)));
  }
  return layout;
}
