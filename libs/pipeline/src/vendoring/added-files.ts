import { posix } from 'node:path';
import { type AddedFiles, hideAddedFiles, ListingError, type PackageFiles } from '@forkless/engine';
import { MANIFEST_FILE, Refusal, shown, SIGNATURE_FILE } from '@forkless/model';
import { type Layout, VENDOR_DIR } from './layout';
import { type PackageNode, patchedFiles } from './package-node';
import { GUARD_NAME } from './unpatched-guard';

const OUR_NAME = new RegExp(`(^|/)(${MANIFEST_FILE}|${VENDOR_DIR}/|${GUARD_NAME})`, 'i');

function addedTo(layout: Layout): AddedFiles[] {
  const inEach = (names: (node: PackageNode) => readonly string[]) =>
    [...layout].flatMap(([node, path]) => names(node).map((name) => posix.join(path, name)));
  const manifests = inEach(({ dirs }) => dirs.map((dir) => `${dir}/${MANIFEST_FILE}`));
  return [
    {
      paths: [MANIFEST_FILE, SIGNATURE_FILE, ...manifests],
      pattern: `${MANIFEST_FILE.replace('.', '[.]')}([.]sig)?`,
    },
    {
      paths: inEach(({ patched }) => patched.skipped.map(({ dir }) => `${dir}/${GUARD_NAME}.tf`)),
      pattern: `${GUARD_NAME}(_[0-9]+)?[.]tf`,
    },
    {
      paths: inEach((node) => (node.depth === 0 ? [] : [...patchedFiles(node).keys()])),
      pattern: `${VENDOR_DIR}/.*`,
    },
  ];
}

const refusal = ({ label }: PackageNode, problem: string): Refusal =>
  new Refusal(
    'invalid_package',
    `In ${label}, ${problem}. Have its pattern narrowed, or use another version.`,
  );

function hide(files: PackageFiles, node: PackageNode, layout: Layout) {
  try {
    return hideAddedFiles({
      files,
      path: layout.get(node) ?? '.',
      dirs: node.dirs,
      added: () => addedTo(layout),
      mayBeRoot: node.depth === 0,
      pathsArePassed: [...layout.keys()].some(({ patched }) => patched.usesPathModule),
    });
  } catch (error) {
    throw error instanceof ListingError ? refusal(node, error.message) : error;
  }
}

/** One package's files, with its `fileset` calls blind to what Forkless adds; and the files that hold such calls. */
export function withAddedFilesHidden(files: PackageFiles, node: PackageNode, layout: Layout) {
  const served = (name: string) => posix.join(layout.get(node) ?? '.', name);
  const { files: hidden, filtered } = hide(files, node, layout);
  // A filter would hide these too.
  const lookalikes = [...node.fetched.files.keys()].filter((name) => OUR_NAME.test(name));
  for (const { file, mayList } of filtered) {
    const lost = lookalikes.find((name) => mayList(served(name)));
    if (lost)
      throw refusal(node, `a fileset in ${file} may list ${shown(lost)}, a name that Forkless uses itself`);
  }
  return { files: hidden, filteredIn: [...new Set(filtered.map(({ file }) => served(file)))] };
}
