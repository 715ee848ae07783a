import type { ArchivePackage } from './read-remote';
import { type Repository, repositoryAt } from './repository';

const ON_GITHUB = /^github\.com\/([^/]+\/[^/]+)\/archive\/(.+?)\.(?:zip|tar\.gz)$/s;
// Where those are redirected to.
const ON_CODELOAD = /^codeload\.github\.com\/([^/]+\/[^/]+)\/(?:zip|tar\.gz)\/(.+)$/s;

export interface RepositoryArchive {
  readonly repository: Repository;
  readonly ref: string;
  /** The one folder in the archive, as the source names it. */
  readonly top: string;
  /** From there, or `.`. */
  readonly subdir: string;
}

/** Undefined unless GitHub makes the archive from a repository, and the source enters its top folder. */
export function gitHubArchive({ url, subdir }: ArchivePackage): RepositoryArchive | undefined {
  const { host, path } = repositoryAt(new URL(url));
  const [, name, written] = ON_GITHUB.exec(`${host}/${path}`) ?? ON_CODELOAD.exec(`${host}/${path}`) ?? [];
  if (!name || !written) return undefined;
  const repository = repositoryAt(new URL(`https://github.com/${name}`));
  const ref = written
    .replace(/%2f/gi, '/')
    .replace(/%2b/gi, '+')
    .replaceAll('%40', '@')
    .replace(/^refs\/tags\//, '');
  const [top = '', ...rest] = subdir.split('/');
  // GitHub names it after the repository and the ref, as in terraform-aws-vpc-5.21.0.
  const start = `${repository.path.split('/')[1]}-`.toLowerCase();
  const [fixed = ''] = top.toLowerCase().split('*');
  const isTop = fixed.startsWith(start) || (top.includes('*') && start.startsWith(fixed));
  return isTop ? { repository, ref, top, subdir: rest.join('/') || '.' } : undefined;
}
