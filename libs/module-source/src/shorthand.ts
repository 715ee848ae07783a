import type { RemoteSource } from './module-source';

const SHORTHAND = /^(?:www\.)?(?:github\.com|gitlab\.com|bitbucket\.org)\/[^/]+\/[^/]/i;
const GITHUB_FOLDER = /^((?:www\.)?github\.com\/[^/]+\/[^/]+)\/(.*)$/is;

/**
 * The repository and folder of a source such as `github.com/owner/repo/folder`, or undefined if it is no shorthand.
 * On GitLab a longer path stays whole, since there it may name a subgroup.
 */
export function expandShorthand({ location, subdir }: Pick<RemoteSource, 'location' | 'subdir'>) {
  if (!SHORTHAND.test(location)) return undefined;
  const [, repository = location, folder] = GITHUB_FOLDER.exec(location) ?? [];
  return { location: `https://${repository}`, subdir: folder ? joinSubdirs(folder, subdir) : subdir };
}

/** As the clients hand a shorthand's repository to git. */
export const withGitSuffix = (location: string): string => location.replace(/(\.git)?\/?$/, '.git');

/** Leaves `..` in place, for the package's reader to refuse. */
export const joinSubdirs = (...subdirs: string[]): string =>
  subdirs.filter((subdir) => subdir && subdir !== '.').join('/') || '.';
