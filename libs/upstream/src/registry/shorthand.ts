import type { RemoteSource } from '@forkless/module-source';

const SHORTHAND = /^(github\.com|bitbucket\.org|gitlab\.com)\//;
const GITHUB_FOLDER = /^(github\.com\/[^/]+\/[^/]+)\/(.*)$/;

/**
 * The repository and folder of a source such as `github.com/owner/repo/folder`, or undefined if it is no shorthand.
 * On GitLab a longer path stays whole, since there it may name a subgroup.
 */
export function expandShorthand({ location, subdir }: RemoteSource) {
  if (!SHORTHAND.test(location)) return undefined;
  const [, repository = location, folder] = GITHUB_FOLDER.exec(location) ?? [];
  return { location: `https://${repository}`, subdir: folder ? joinSubdirs(folder, subdir) : subdir };
}

/** Leaves `..` in place, for the package's reader to refuse. */
export const joinSubdirs = (...subdirs: string[]): string =>
  subdirs.filter((subdir) => subdir && subdir !== '.').join('/') || '.';
