import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { exactVersion, type ModuleAddress, sortVersions } from '@forkless/model';
import { addressIn } from '@forkless/module-source';

/** The public registry's naming of repositories, also with `+` as in a folder of clones. */
const REPOSITORY = /.*[/:]([\w-]+)[/+]terraform-([a-z0-9]+)-([\w-]+)/i;

/** No lines where git is missing, or the folder is in no repository. */
function git(dir: string, ...args: string[]): string[] {
  const { status, stdout } = spawnSync('git', ['-C', dir, '-c', 'core.fsmonitor=false', ...args], {
    encoding: 'utf8',
  });
  return status === 0 ? stdout.split(args.includes('-z') ? '\0' : '\n').filter(Boolean) : [];
}

/** What git ignores is no part of the fork that people download. A folder ends in a slash. */
export const ignoredPaths = (dir: string): string[] =>
  git(dir, 'ls-files', '-z', '--cached').length > 0
    ? git(dir, 'ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory')
    : [];

/** That of a worktree or a submodule lies elsewhere. */
export const gitFolderOf = (dir: string): string =>
  resolve(dir, git(dir, 'rev-parse', '--git-common-dir')[0] ?? '.git');

export interface History {
  /** Those that its remotes are named after, the one called `upstream` first. */
  readonly modules: readonly ModuleAddress[];
  /** The versions that its commit descends from, newest first, each with its commit. */
  readonly tags: readonly { readonly version: string; readonly commit: string }[];
}

/** The tags of a repository that only holds the folder would be another project's. */
export function historyOf(dir: string): History {
  if (!existsSync(join(dir, '.git'))) return { modules: [], tags: [] };
  const remotes = git(dir, 'remote', '-v').sort(
    (a, b) => Number(b.startsWith('upstream\t')) - Number(a.startsWith('upstream\t')),
  );
  const names = remotes.flatMap((line) => {
    const [, namespace, provider, name] = REPOSITORY.exec(line) ?? [];
    return name ? `${namespace}/${name}/${provider}` : [];
  });
  const commits = new Map(
    git(dir, 'tag', '--merged', 'HEAD', '--format=%(refname:strip=2) %(*objectname) %(objectname)').map(
      (line) => {
        const [tag = '', commit = ''] = line.split(/ +/);
        return [exactVersion(tag) ?? '', commit];
      },
    ),
  );
  return {
    modules: [...new Set(names)].flatMap((name) => addressIn(name) ?? []),
    tags: sortVersions(commits.keys()).map((version) => ({ version, commit: commits.get(version) ?? '' })),
  };
}
