import { posix } from 'node:path';
import type { Warning } from '@forkless/engine';
import { shown } from '@forkless/model';
import { unfollowedCalls } from './broken-calls';
import type { PackageNode } from './package-node';
import { folderOf, outwardPaths } from './surroundings';

function lostPaths(node: PackageNode): Warning[] {
  // A whole package is served with all that a client would have had.
  if (!node.owner && folderOf(node) === '.') return [];
  const messages = outwardPaths(node).lost.map(({ file, paths: [path = ''], isPlain }) =>
    isPlain
      ? `${file} names ${shown(path)}, outside the module. Its repository lacks that, or it is too large to serve, so reading it will fail. Name the files themselves, or move them into the module.`
      : `${file} may build a path that leaves the module, which Forkless cannot follow, so reading it may fail. Write it as "\${path.module}/../folder/file".`,
  );
  return [...new Set(messages)].map((message) => ({ code: 'path_not_followed', message }));
}

/** Of one package that is served, with paths from its own root. */
export const packageWarnings = (node: PackageNode): Warning[] => [
  ...node.patched.warnings,
  ...[
    ...new Set(unfollowedCalls(node).map(({ call, dir }) => `${posix.dirname(call.file)} calls ${dir}`)),
  ].map((what) => ({
    code: 'call_not_in_package',
    message: `${what}, which the package does not hold, so that module is not patched.`,
  })),
  ...lostPaths(node),
  ...(node.fetched.omitted ?? []).map((file) => ({
    code: 'file_omitted',
    message: `${file} is left out, since the upstream's repository lacks its content.`,
  })),
  ...[...node.files.keys()]
    .filter((name) => name.includes('\uFFFD'))
    .map((file) => ({
      code: 'file_renamed',
      message: `${file} has U+FFFD where the upstream's name for it is not UTF-8.`,
    })),
];
