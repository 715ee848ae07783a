import { posix } from 'node:path';
import type { PackageFile, PackageFiles } from '@forkless/engine';
import { quote } from '@forkless/hcl';

export const GUARD_NAME = 'forkless_unpatched';

/** No client knows this block, so every command fails on it, `destroy` too, and no override file can undo that. */
const guardCode = (
  reason: string,
): string => `# Forkless could not patch this directory, so it must not run. Correct the file, or use another version.
forkless_could_not_patch_this_directory {
  reason = ${quote(reason)}
}
`;

/** The file that makes a call to a skipped directory fail. A source's `//subdir` never reaches the server. */
export function guardFor(
  files: PackageFiles,
  { dir, reason }: { dir: string; reason: string },
): [string, PackageFile] {
  const content = Buffer.from(guardCode(reason));
  const stem = posix.join(dir, GUARD_NAME);
  const earlier = files.get(`${stem}.tf`);
  const isOurs = earlier && content.equals(earlier.content);
  // OpenTofu would read x.tofu in place of x.tf, and a client's disk may ignore letter case.
  const rivals = [...files.keys()]
    .filter((path) => !isOurs || path !== `${stem}.tf`)
    .map((path) => path.toLowerCase())
    .filter((path) => path.startsWith(stem.toLowerCase()));
  let name = stem;
  for (let copy = 2; rivals.some((path) => path.startsWith(`${name.toLowerCase()}.`)); copy++)
    name = `${stem}_${copy}`;
  return [`${name}.tf`, isOurs && name === stem ? earlier : { content, executable: false }];
}
