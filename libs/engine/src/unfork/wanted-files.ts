import { PackageError } from '../errors';
import { matchesGlob } from '../glob';
import type { PackageFiles, ParsedFiles } from '../model/package-files';
import type { ProviderSchemas } from '../model/provider-schemas';
import { isPublic } from '../package/directories';
import { sameContent } from './compare-packages';
import type { CodeReader } from './package-code';
import { countsIn } from './what-counts';

export interface DerivationRequest {
  readonly upstream: PackageFiles;
  readonly fork: PackageFiles;
  readonly schemas: ProviderSchemas;
  readonly parsed?: ParsedFiles | undefined;
  /** Documentation, examples, tests and tooling count too. */
  readonly allFiles?: boolean | undefined;
  /** Globs on the paths whose changes the rule is to lack. */
  readonly leaveOut?: readonly string[] | undefined;
}

/** The fork, with the upstream's version of each file that does not count. */
export function wantedOf(
  { upstream, fork: given, allFiles, leaveOut = [] }: DerivationRequest,
  reader: CodeReader,
) {
  // A file that both have is then parsed once, and compared by identity.
  const fork = new Map(
    [...given].map(([path, file]) => {
      const same = upstream.get(path);
      return [
        path,
        same?.executable === file.executable && Buffer.compare(same.content, file.content) === 0
          ? same
          : file,
      ];
    }),
  );
  const modules = reader.modules(fork);
  for (const [dir, code] of modules) if (code instanceof PackageError && isPublic(dir)) throw code;
  const counts = countsIn(fork, new Set([...modules.keys(), ...reader.modules(upstream).keys()]));
  const isLeftOut = (path: string) =>
    leaveOut.some((glob) => matchesGlob(glob, path)) || !(allFiles || counts(path));
  const wanted = new Map(fork);
  const differing = [...new Set([...fork.keys(), ...upstream.keys()])].filter(
    (path) => fork.get(path) !== upstream.get(path),
  );
  const leftOut = differing.filter(isLeftOut).sort();
  for (const path of leftOut) {
    const file = upstream.get(path);
    if (file) wanted.set(path, file);
    else wanted.delete(path);
  }
  return { wanted, leftOut: leftOut.filter((path) => !sameContent(upstream.get(path), fork.get(path))) };
}
