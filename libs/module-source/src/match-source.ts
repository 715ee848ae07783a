import { isAddress, type ModuleAddress } from './address';
import { fillIn, type GitTemplate, versionReader } from './git-template';
import { gitHubArchive } from './github-archive';
import type { RemotePackage } from './read-remote';
import { type Repository, repositoryAt, stepsOf } from './repository';
import { shortVersion, tagVersion } from './tag-version';

/** The module that a git or archive source names. */
export interface SourcedModule {
  /** As the source spells it. */
  readonly address: ModuleAddress;
  /** Where the module lies in what the client fetches, or `.`. Any other folder is part of `path.module` there. */
  readonly folder: string;
  /** The folder that the call uses, from the module's; or `.`. */
  readonly subdir: string;
  /** Null for a branch, a commit, another tag, or no ref. */
  readonly release: SourcedRelease | null;
}

export interface SourcedRelease {
  /** With three numbers, and no `v`. */
  readonly version: string;
  /** The numbers of a short tag, such as `1.4`. Such a tag may float, and so hold a later release than `version`. */
  readonly short: string | null;
}

/** The parts of an address that a source need not tell. */
export interface KnownParts {
  /** That of an organization's upstream. A `{namespace}` must then be this one. */
  readonly namespace?: string;
  /** For a template without `{provider}`, where every provider leads to the same module. */
  readonly provider?: string;
}

interface Place {
  readonly repository: Repository;
  readonly ref: string | null;
  readonly subdir: string;
  readonly top?: string;
}

const REGISTRY_NAMING: GitTemplate = {
  repository: 'https://github.com/{namespace}/terraform-{provider}-{name}',
  folder: '.',
  tag: '{version}',
};
const GRAMMAR = { namespace: '[\\w-]{1,64}', name: '[\\w-]{1,64}', provider: '[0-9a-z]{1,64}' };
// Braces would not come through a URL unchanged.
const MARK = /0hole(namespace|name|provider|version)hole0/g;
const marked = (text: string): string => text.replace(/\{(\w+)\}/g, '0hole$1hole0');

/** For `github.com/NAMESPACE/terraform-PROVIDER-NAME` in any spelling, or GitHub's archive of it. */
export const moduleOnGitHub = (remote: RemotePackage): SourcedModule | undefined =>
  moduleInTemplate(remote, REGISTRY_NAMING);

/** For a source in a repository and folder that the template leads to, by any protocol. */
export function moduleInTemplate(
  remote: RemotePackage,
  template: GitTemplate,
  known: KnownParts = {},
): SourcedModule | undefined {
  const place: Place | undefined =
    remote.kind === 'git' ? remote : remote.kind === 'archive' ? gitHubArchive(remote) : undefined;
  if (!place) return undefined;
  // The tag may be all that tells the name. Without a fitting one, the rest may still do so.
  const parts = partsIn(place, template, known, template.tag) ?? partsIn(place, template, known);
  const { namespace = '', name = '', provider = '', folder = '', subdir = '' } = { ...known, ...parts };
  const address = { namespace, name, provider };
  if (!isAddress(address)) return template.unsplit && moduleInTemplate(remote, template.unsplit, known);

  const named = versionReader(template, address)(place.ref ?? '') ?? '';
  const version = tagVersion(named);
  return {
    address,
    folder: stepsOf(`${place.top ?? ''}/${folder}`).join('/') || '.',
    subdir: stepsOf(subdir).join('/') || '.',
    release: version ? { version, short: shortVersion(named) ? named.replace(/^v/i, '') : null } : null,
  };
}

/** The module whose folder is `dir`, or holds it, in the repository in which the template has `beside`. */
export function moduleInFolder(
  template: GitTemplate,
  beside: ModuleAddress,
  dir: string,
): SourcedModule | undefined {
  const url = new URL(fillIn(template.repository, beside));
  return moduleInTemplate(
    { kind: 'git', url: url.href, repository: repositoryAt(url), ref: null, subdir: dir },
    { ...template, unsplit: undefined },
    { namespace: beside.namespace, provider: beside.provider },
  );
}

/** Matches repository, folder and tag at once, so that a placeholder means the same in all three. */
function partsIn(
  { repository, subdir, ref }: Place,
  template: GitTemplate,
  { namespace }: KnownParts,
  tag?: string,
): Partial<Record<keyof ModuleAddress | 'folder' | 'subdir', string>> | undefined {
  const seen = new Set<string>();
  const grammar = { ...GRAMMAR, ...(namespace && { namespace: escaped(namespace) }) };
  const patternOf = (text: string): string =>
    escaped(marked(text)).replace(MARK, (_, part: keyof ModuleAddress | 'version') => {
      if (part === 'version') return 'v?\\d[\\w.+-]{0,128}?';
      if (seen.has(part)) return `\\k<${part}>`;
      seen.add(part);
      return `(?<${part}>${grammar[part]})`;
    });
  const { host, path } = repositoryAt(new URL(marked(template.repository)));
  const pattern = [
    patternOf(`${host}/${path}`),
    `(?<folder>${template.folder === '.' ? '' : patternOf(`/${template.folder}`)})(?<subdir>/.*)?`,
    tag === undefined ? '.*' : patternOf(tag),
  ];
  const text = [`${repository.host}/${repository.path}`, `/${subdir}`, ref ?? ''].join('\n');
  return new RegExp(`^${pattern.join('\n')}$`, 'i').exec(text)?.groups;
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
