import { posix } from 'node:path';
import type { PackageFile, PackageFiles } from '@forkless/engine';
import { isConfigFile } from '@forkless/engine/reader';
import { type LeftOutFile, Refusal, shown, whyContentIsLeftOut, whyNameIsLeftOut } from '@forkless/model';

/** The file, or the outermost of its folders, that is never published. */
function leftOutAt(path: string, { content }: PackageFile): LeftOutFile | undefined {
  const steps = path.split('/');
  for (const [index, step] of steps.entries()) {
    const reason = whyNameIsLeftOut(step);
    if (reason) return { path: steps.slice(0, index + 1).join('/'), reason };
  }
  const reason = whyContentIsLeftOut(content);
  return reason ? { path, reason } : undefined;
}

/** Parts what a client sent into what is published, and what never is. */
export function siftPackage(sent: PackageFiles): { files: PackageFiles; leftOut: LeftOutFile[] } {
  const files = new Map(sent);
  const leftOut = new Map<string, LeftOutFile>();
  const dropped = new Set<PackageFile>();
  for (const [path, file] of sent) {
    const found = leftOutAt(path, file);
    if (!found) continue;
    leftOut.set(found.path, found);
    dropped.add(file);
    files.delete(path);
  }
  // A link has become the very file that it leads to.
  for (const [path, file] of files) {
    if (!dropped.has(file) || isConfigFile(path)) continue;
    leftOut.set(path, { path, reason: 'linked with a file that is left out' });
    files.delete(path);
  }
  return { files, leftOut: [...leftOut.values()] };
}

/** Callers look for a module at the root, or under `modules`. */
export function assertHoldsModule(code: PackageFiles): void {
  const paths = [...code.keys()];
  if (paths.some((path) => !path.includes('/') || path.startsWith('modules/'))) return;
  const [elsewhere] = paths;
  const cure = elsewhere
    ? `There is one in ${shown(posix.dirname(elsewhere))}: publish that folder.`
    : 'Check the folder.';
  throw new Refusal(
    'invalid_package',
    `The package holds no module: no .tf or .tofu file at its root or under modules/. ${cure}`,
  );
}
