import { dirname, join } from 'node:path';
import type { GitSourceInfo } from '@forkless/contracts';
import { isOverrideFile } from '@forkless/engine/reader';
import { parseSource, readRemote, type RemotePackage } from '@forkless/module-source';
import { isTerragruntFile } from '../../sources/source-files';
import { sourceParts } from '../../sources/source-parts';
import type { InstalledCall } from '../../verify/installed-calls';
import type { Configuration } from '../configuration';

/** What Forkless serves in place of a git source. */
export type Release = NonNullable<GitSourceInfo['release']>;

/** A call whose source is a git repository or an archive. */
export interface GitCall {
  readonly file: string;
  readonly name: string;
  readonly source: string;
  readonly remote: Exclude<RemotePackage, { kind: 'other' }>;
  /** The folder of its file. */
  readonly dir: string;
  readonly inTerragrunt: boolean;
  /** Another file that gives the call a source, where one overrides the other. */
  readonly alsoSetIn: string | undefined;
  /** A call in a local module is installed once for each use of that. */
  readonly installs: readonly InstalledCall[];
}

export function gitCalls({ dir, calls, installsOf }: Configuration): GitCall[] {
  const overrides = calls.filter(({ file }) => isOverrideFile(file));
  return calls.flatMap(({ file, name, source: written }) => {
    const source = written?.value ?? '';
    const parsed = parseSource(source);
    const remote = parsed.kind === 'remote' && !sourceParts(source) ? readRemote(parsed) : undefined;
    if (!remote || remote.kind === 'other') return [];
    const inTerragrunt = isTerragruntFile(file);
    const other = (isOverrideFile(file) ? calls : overrides).find(
      (call) =>
        call.name === name &&
        call.file !== file &&
        dirname(call.file) === dirname(file) &&
        (call.source ?? call.computed),
    );
    return {
      file,
      name,
      source,
      remote,
      dir: join(dir, dirname(file)),
      inTerragrunt,
      alsoSetIn: inTerragrunt ? undefined : other?.file,
      installs: installsOf(file, name, source),
    };
  });
}
