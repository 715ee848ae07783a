import { pathToFileURL } from 'node:url';
import type { SourcePackage } from '../upstream';
import { readCommit } from './read-commit';
import { originOf } from './remote';

/** One commit of a repository on this machine, which the person who runs the command has named. */
export function readLocalCommit(gitDir: string, commit: string): Promise<SourcePackage> {
  const url = pathToFileURL(gitDir);
  const access = { trusted: true, origin: originOf(url), privateNetworks: [], localDirs: [gitDir] };
  return readCommit({ url, access }, commit);
}
