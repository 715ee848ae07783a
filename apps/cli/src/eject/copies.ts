import { lstatSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@forkless/artifact';
import type { PackageFile } from '@forkless/engine';
import { MANIFEST_FILE, SIGNATURE_FILE, someOf } from '@forkless/model';
import { walk } from '../files/walk';
import { TERRAGRUNT_FILE } from '../sources/source-files';
import { sourceParts } from '../sources/source-parts';
import { checkFiles } from '../verify/check-files';
import { compareFiles } from '../verify/compare-files';
import { readManifest } from '../verify/read-manifest';
import type { Copy, Remarks, ServedCall } from './model';

/** One copy for each build, by its digest. */
export function planCopies(served: readonly ServedCall[], into: string, remarks: Remarks): Map<string, Copy> {
  const copies = new Map<string, Copy>();
  for (const first of served) {
    if (copies.has(first.digest)) continue;
    const calls = [
      first,
      ...served.filter((call) => call !== first && call.digest === first.digest),
    ] as const;
    // A copy whose own calls are rewritten is not the build alone.
    const mayReuse = !served.some(({ within }) => within?.digest === first.digest);
    const taken = new Set([...copies.values()].map(({ folder }) => folder));
    // No version is in the name, so a later upgrade in place leaves `path.module` as it is.
    const name = sourceParts(first.installed.source)?.asked.module.split('/')[1] ?? first.name;
    for (let number = 1; !copies.has(first.digest); number++) {
      const folder = join(into, number === 1 ? name : `${name}-${number}`);
      const exists = lstatSync(folder, { throwIfNoEntry: false }) !== undefined;
      if (taken.has(folder) || (exists && !(mayReuse && holdsBuild(folder, first)))) continue;
      copies.set(first.digest, { folder, calls, files: servedFiles(calls, remarks), reused: exists });
    }
  }
  return copies;
}

function holdsBuild(folder: string, { digest, manifest }: ServedCall): boolean {
  const read = lstatSync(folder).isDirectory() ? readManifest(folder) : undefined;
  if (!read || !('digest' in read) || read.digest !== digest) return false;
  return checkFiles(compareFiles(folder, manifest.files)).findings.length === 0;
}

/** A client's second copy of a package lacks its dotfiles, so each file comes from any call that has it. */
function servedFiles(calls: Copy['calls'], { warnings }: Remarks): Map<string, PackageFile> {
  const [{ address, manifest, digest }] = calls;
  const hashes = new Map([...Object.entries(manifest.files), [MANIFEST_FILE, digest]]);
  const files = new Map<string, PackageFile>();
  const added = new Set<string>();
  for (const { installed } of calls) {
    for (const [path, entry] of walk(installed.root)) {
      if (!hashes.has(path) && path !== SIGNATURE_FILE) added.add(path);
      if (files.has(path) || added.has(path) || !entry.isFile()) continue;
      const file = join(installed.root, path);
      const content = readFileSync(file);
      if (path !== SIGNATURE_FILE && sha256(content) !== hashes.get(path)) continue;
      files.set(path, { content, executable: (statSync(file).mode & 0o100) !== 0 });
    }
  }

  const missing = [...hashes.keys()].filter((path) => !files.has(path));
  if (missing.length > 0) {
    const message = `${address}: the copy lacks ${someOf(missing)}, which the installed package does not have as served.`;
    warnings.push({ code: 'file_missing', message });
  }
  if (added.size > 0 && address !== TERRAGRUNT_FILE) {
    const message = `${address}: the copy lacks ${someOf([...added])}, which Forkless did not serve, and which a plan is taken to write.`;
    warnings.push({ code: 'file_not_copied', message });
  }
  return files;
}
