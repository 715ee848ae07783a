import { runGit } from './run-git';

const OLDEST = { major: 2, minor: 12 };

/** Why the installed git cannot fetch for Forkless, if it cannot. */
export async function gitProblem(): Promise<string | undefined> {
  const cure = `Install git ${OLDEST.major}.${OLDEST.minor} or later where Forkless runs.`;
  const output = await runGit(['--version'], {}).catch(() => undefined);
  if (!output) return `Forkless cannot run git, so it cannot fetch a module that is kept in git. ${cure}`;
  const [version, major, minor] = /(\d+)\.(\d+)/.exec(output.toString()) ?? [];
  const isTooOld = (Number(major) - OLDEST.major || Number(minor) - OLDEST.minor) < 0;
  return isTooOld ? `git ${version} is too old to fetch a module that is kept in git. ${cure}` : undefined;
}
