import { posix } from 'node:path';
import { type AddedFiles, hideAddedFiles, type PackageFiles } from '@forkless/engine';
import { MANIFEST_FILE, Refusal, shown, SIGNATURE_FILE } from '@forkless/model';
import { type Layout, VENDOR_DIR } from './layout';
import type { PackageNode } from './package-graph';
import { GUARD_NAME } from './unpatched-guard';

const OUR_NAME = new RegExp(`(^|/)(${MANIFEST_FILE}|${VENDOR_DIR}/|${GUARD_NAME})`, 'i');

/** What Forkless adds around one package's own files. */
function addedAround(own: PackageNode, layout: Layout): AddedFiles[] {
  const inEach = (names: (node: PackageNode) => readonly string[]) =>
    [...layout].flatMap(([node, path]) => names(node).map((name) => posix.join(path, name)));
  const manifests = inEach(({ dirs }) => dirs.map((dir) => `${dir}/${MANIFEST_FILE}`));
  return [
    { paths: [MANIFEST_FILE, SIGNATURE_FILE, ...manifests], pattern: `${MANIFEST_FILE.replace('.', '[.]')}([.]sig)?` },
    {
      paths: inEach(({ patched }) => patched.skipped.map(({ dir }) => `${dir}/${GUARD_NAME}.tf`)),
      pattern: `${GUARD_NAME}(_[0-9]+)?[.]tf`,
    },
    {
      paths: inEach((node) => (node === own || node.depth === 0 ? [] : [...node.files.keys()])),
      pattern: `${VENDOR_DIR}/.*`,
    },
  ];
}

/** One package's files, with its `fileset` calls blind to what Forkless adds; and the files that hold such calls. */
export function withAddedFilesHidden(files: PackageFiles, node: PackageNode, layout: Layout) {
  const path = layout.get(node) ?? '.';
  const { files: hidden, filtered } = hideAddedFiles({
    files,
    path,
    dirs: node.dirs,
    added: addedAround(node, layout),
    mayBeRoot: node.depth === 0,
    pathsArePassed: [...layout.keys()].some(({ patched }) => patched.usesPathModule),
  });
  // A filter would hide these too.
  const lookalikes = [...node.fetched.files.keys()].filter((name) => OUR_NAME.test(name));
  for (const { file, mayList } of filtered) {
    const lost = lookalikes.find((name) => mayList(posix.join(path, name)));
    if (lost === undefined) continue;
    throw new Refusal(
      'invalid_package',
      `In ${node.label}, a fileset in ${file} may list ${shown(lost)}, whose name Forkless needs for its own files. Have that file renamed, or the pattern narrowed.`,
    );
  }
  return { files: hidden, filteredIn: [...new Set(filtered.map(({ file }) => posix.join(path, file)))] };
}
