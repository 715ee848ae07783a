import { execFileSync } from 'node:child_process';

const git = (gitDir: string, ...args: string[]): string[] =>
  execFileSync('git', ['--git-dir', gitDir, ...args], { encoding: 'utf8' })
    .split('\n')
    .filter(Boolean);

/** The commits of the main line that change a shipped .tf file, in an order of which any start is spread over the history. */
export function commitsOf(gitDir: string): string[] {
  const paths = ['*.tf', ...['example', '_example', 'test'].map((name) => `:(exclude)${name}*`)];
  const listed = git(
    gitDir,
    'log',
    '--first-parent',
    '--min-parents=1',
    '--no-patch',
    '--format=%H',
    'HEAD',
    '--',
    ...paths,
  );
  // A commit's id is as good as random, and the same in every clone.
  return listed.sort();
}

/** The tags that hold the commit. */
export const tagsAfter = (gitDir: string, id: string): string[] => git(gitDir, 'tag', '--contains', id);

export const resolved = (gitDir: string, revision: string): string =>
  git(gitDir, 'rev-parse', `${revision}^{commit}`)[0] ?? '';
