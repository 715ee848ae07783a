import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type ModuleAddress, parseAddress } from '@forkless/model';

/** The GitHub repository that the public registry takes a module from. */
export const repositoryOf = ({ namespace, name, provider }: ModuleAddress): string =>
  `${namespace}/terraform-${provider}-${name}`;

/** FORKLESS_UPSTREAM for a folder of bare clones. */
export const upstreamUrlOf = (dir: string): string =>
  `git+${pathToFileURL(dir).href}/{namespace}+terraform-{provider}-{name}/repo`;

/** Says how to fetch the modules that the folder lacks. Undefined if it has them all. */
export function missingClones(dir: string, modules: readonly string[]): string | undefined {
  const commands = modules
    .map((module) => repositoryOf(parseAddress(module)))
    .map((repository) => ({ repository, path: join(dir, repository.replace('/', '+'), 'repo') }))
    .filter(({ path }) => !existsSync(path))
    .map(({ repository, path }) => `  git clone --bare https://github.com/${repository} "${path}"`);
  if (commands.length === 0) return undefined;
  return `Some repositories are missing. Fetch them with:\n${commands.join('\n')}`;
}
