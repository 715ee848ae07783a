import { posix } from 'node:path';
import { contentDigest, fileHashes } from '@forkless/artifact';
import { exactVersion, type PackageNotes } from '@forkless/model';
import { printSource } from '@forkless/module-source';
import { type Layout, staysInPlace, withCallees } from './layout';
import type { MergedPackage } from './merge-packages';
import { type Link, moduleIn, type PackageNode } from './package-graph';

const LICENCE = /^(licen[cs]e|copying|notice)[^/]*$/i;

/** What the manifest and the preview say of nested modules, and of what was not patched. */
export function packageNotes(root: PackageNode, layout: Layout, { filteredIn }: MergedPackage): PackageNotes {
  const notes: PackageNotes = {
    vendored: [],
    pinned_calls: [],
    unpatched_calls: [],
    skipped: [],
    warnings: [],
  };
  const warn = (code: string, message: string) => notes.warnings.push({ code, message });
  const links = withCallees(root).flatMap((caller) => caller.links.map((link) => ({ caller, link })));
  // A package that stays in place has no path in ours, so its files are named as a source would name them.
  const describe = (caller: PackageNode, { call, source }: Link) => ({
    file: layout.has(caller)
      ? posix.join(layout.get(caller) ?? '.', call.file)
      : `${moduleIn(caller)}//${call.file}`,
    name: call.name,
    source: printSource(source),
  });

  for (const { caller, link } of links) {
    const call = describe(caller, link);
    if (!link.target) {
      notes.unpatched_calls.push({ ...call, reason: link.reason });
    } else if (!layout.has(caller) && !exactVersion(link.call.version ?? '')) {
      warn(
        'floating_call',
        `${call.file} is not vendored and calls ${call.source} without an exact version, so a client may get another than ${link.target.pin.version}, which was inspected.`,
      );
    } else if (!layout.has(caller) || staysInPlace(link.target)) {
      const { pin, fetched } = link.target;
      notes.pinned_calls.push({
        ...call,
        version: pin.version,
        upstream_digest: contentDigest(fetched.files),
        files: fileHashes(fetched.files),
      });
    }
  }

  for (const [node, path] of layout) {
    const calls = links
      .filter(({ caller, link }) => link.target === node && layout.has(caller) && !staysInPlace(node))
      .map(({ caller, link }) => ({ ...describe(caller, link), constraint: link.call.version }));
    const within = node === root ? '' : `In ${path}: `;
    for (const { code, message } of node.patched.warnings) warn(code, within + message);
    for (const { dir, reason } of node.patched.skipped)
      notes.skipped.push({ dir: posix.join(path, dir), reason });
    for (const file of node.fetched.omitted ?? []) {
      warn(
        'file_omitted',
        `${within}${file} is left out, since the upstream's repository lacks its content.`,
      );
    }
    for (const file of [...node.files.keys()].filter((name) => name.includes('\uFFFD'))) {
      warn('file_renamed', `${within}${file} has U+FFFD where the upstream's name for it is not UTF-8.`);
    }
    if (calls.length > 0 && node.patched.usesPathModule) {
      warn(
        'path_module_moved',
        `${node.label} uses path.module and now lies in ${path}. A resource that depends on that value is replaced once: read the first plan with care.`,
      );
    }
    if (node === root) continue;
    notes.vendored.push({
      module: moduleIn(node) ?? '',
      version: node.pin?.version ?? '',
      path,
      upstream_digest: contentDigest(node.fetched.files),
      commit: node.fetched.commit,
      licenses: [...node.files.keys()]
        .filter((name) => LICENCE.test(name))
        .map((name) => `${path}/${name}`)
        .sort(),
      calls,
    });
  }
  for (const file of filteredIn) {
    warn(
      'fileset_filtered',
      `In ${file}, a fileset could list files that Forkless adds, so it now leaves them out.`,
    );
  }
  return notes;
}
