import { posix } from 'node:path';
import { reachable } from '../reachable';
import { moduleIn, type PackageNode } from './package-graph';

export const VENDOR_DIR = 'forkless_modules';

/** Where each package lies in what is served. One that is not here is left for the client to fetch. */
export type Layout = ReadonlyMap<PackageNode, string>;

const targetsOf = (node: PackageNode): PackageNode[] => node.links.flatMap(({ target }) => target ?? []);

export const withCallees = (node: PackageNode): PackageNode[] => [...reachable([node], targetsOf)];

/** Moving a package changes its `path.module`, which can replace resources: that is worth it only for a change. */
export const staysInPlace = (node: PackageNode): boolean =>
  node.patched.usesPathModule &&
  withCallees(node).every(
    ({ patched, fetched }) => patched.changed.size + patched.removed.length === 0 && !fetched.isPrivate,
  );

export function layOut(root: PackageNode): Layout {
  const [, ...vendored] = reachable([root], (node) =>
    targetsOf(node).filter((target) => !staysInPlace(target)),
  );
  const taken = [...root.files.keys()]
    .map((path) => `${path.toLowerCase()}/`)
    .filter((path) => path.startsWith(VENDOR_DIR));
  const layout = new Map([[root, '.']]);
  for (const node of vendored) {
    // No version is in the path, so an upgrade leaves `path.module` as it was.
    const first = posix.join(VENDOR_DIR, moduleIn(node) ?? '');
    let path = first;
    for (let copy = 2; taken.some((other) => other.startsWith(`${path}/`)); copy++) path = `${first}-${copy}`;
    taken.push(`${path}/`);
    layout.set(node, path);
  }
  return layout;
}
