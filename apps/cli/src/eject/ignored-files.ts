import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { isConfigFile } from '@forkless/engine/reader';
import { someOf } from '@forkless/model';
import { pathWithin } from '../files/real-path';
import { pathFrom } from '../files/walk';
import type { Copy, Remarks } from './model';

const git = (cwd: string, args: string[], input?: string) =>
  spawnSync('git', args, {
    cwd,
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
    env: { ...process.env, LC_ALL: 'C' },
  });

/** What git ignores works here, and is missing from every other checkout. `rewritten` holds paths from `root`. */
export function checkIgnored(
  root: string,
  copies: readonly Copy[],
  rewritten: readonly string[],
  { problems, warnings }: Remarks,
): void {
  const unchecked = (cause: string): void =>
    void warnings.push({
      code: 'git_not_asked',
      message: `Could not ask git whether it ignores the copies: ${cause.trim()}`,
    });
  const found = git(root, ['rev-parse', '--show-toplevel', '--absolute-git-dir']);
  if (found.status !== 0) {
    const cause = found.error?.message ?? found.stderr;
    return cause.includes('not a git repository') ? undefined : unchecked(cause);
  }
  const [top = root, gitDir = ''] = found.stdout.split('\n');

  const ignoredOf = (
    cwd: string,
    paths: readonly string[],
    args: string[],
    flags: string[] = [],
  ): string[] => {
    // With ./ in front, no name is read as a pattern's magic.
    const input = paths.map((path) => `./${path}\0`).join('');
    const { status, stdout, stderr } = git(cwd, [...args, 'check-ignore', ...flags, '--stdin', '-z'], input);
    if (status !== 0 && status !== 1) unchecked(stderr);
    return stdout
      .split('\0')
      .filter(Boolean)
      .map((path) => path.slice(2));
  };

  const own = ignoredOf(
    root,
    rewritten.filter((path) => pathWithin(top, resolve(root, path))),
    [],
  );
  if (own.length > 0)
    warnings.push({
      code: 'ignored_by_git',
      message: `git ignores ${someOf(own)}, so no other checkout gets that change.`,
    });

  for (const { folder, files, calls, reused } of copies) {
    const shown = pathFrom(root, folder);
    if (!pathWithin(top, folder)) {
      warnings.push({
        code: 'outside_repository',
        message: `${shown} is outside the repository, so no other checkout has it.`,
      });
      continue;
    }
    const paths = [...files.keys()];
    const hidden = ignoredOf(
      root,
      paths.map((path) => `${shown}/${path}`),
      [],
    ).map((path) => path.slice(shown.length + 1));
    const used = new Set(calls.flatMap(({ installed }) => installed.usedDirs));
    const code = hidden.find((path) => isConfigFile(path) && used.has(posix.dirname(path)));
    // Where the calls are ignored too, nobody means to commit this.
    if (code && own.length < rewritten.length) {
      const rule = git(root, ['check-ignore', '--verbose', `./${shown}/${code}`]).stdout.split('\t')[0];
      problems.push({
        call: calls[0].address,
        code: 'ignored_by_git',
        message: `git would ignore ${shown}/${code}, by ${rule}, so other checkouts would lack it. Change that rule, or name another folder with --into.`,
      });
      continue;
    }
    // The package's own .gitignore files come with it, and may hide what its author added by force.
    const tree =
      calls.map(({ installed }) => installed.root).find((each) => existsSync(join(each, '.gitignore'))) ??
      calls[0].installed.root;
    const byItself = reused
      ? []
      : ignoredOf(tree, paths, ['--git-dir', gitDir, '--work-tree', tree], ['--no-index']);
    const all = [...new Set([...hidden, ...byItself])];
    if (all.length > 0) {
      const message = `In ${shown}, git ignores ${someOf(all)}. To commit all that was served, add that folder with \`git add --force\`.`;
      warnings.push({ code: 'ignored_by_git', message });
    }
  }
}
