import { type GitTemplate, parseGitTemplate } from './git-template';
import { moduleInTemplate, moduleOnGitHub, type SourcedModule, type SourcedRelease } from './match-source';
import { isPublicRegistry } from './module-source';
import { parseRemoteSource } from './parse-source';
import { readRemote } from './read-remote';

export interface Upstreams {
  /** The organization's URLs, by namespace. */
  readonly own: ReadonlyMap<string, string>;
  readonly shared: string;
  /** For a shared template without `{namespace}`, under which every namespace has the same modules. */
  readonly anyNamespace?: string;
}

export interface Located extends SourcedModule {
  /** The address is right by its name, but its upstream is not known to lead where the source does. */
  readonly isElsewhere: boolean;
  /** The upstream has the same modules in every namespace, so it may give another owner's module of this name. */
  readonly ignoresOwner?: boolean;
}

function templateIn(url: string): GitTemplate | undefined {
  const template = parseGitTemplate(url);
  return typeof template === 'string' ? undefined : template;
}

/** The address under which an organization gets the module that a git or archive source names. */
export function locateSource(text: string, provider: string, upstreams: Upstreams): Located | undefined {
  const remote = readRemote(parseRemoteSource(text));
  const own = [...upstreams.own].flatMap(([namespace, url]) => {
    const template = templateIn(url);
    return (template && moduleInTemplate(remote, template, { namespace, provider })) ?? [];
  });
  const covered = own.find(({ release }) => release) ?? own[0];
  if (covered) return { ...covered, isElsewhere: false };

  const shared = templateIn(upstreams.shared);
  const namespace = upstreams.shared.includes('{namespace}')
    ? {}
    : { namespace: upstreams.anyNamespace ?? 'default' };
  const inShared = shared && moduleInTemplate(remote, shared, { ...namespace, provider });
  const found = inShared ?? moduleOnGitHub(remote);
  if (!found) return undefined;
  const ownUrl = upstreams.own.get(found.address.namespace.toLowerCase());
  if (ownUrl) return { ...found, isElsewhere: !isPublicRegistry(URL.parse(ownUrl)?.host ?? '') };
  if (inShared || !shared) return { ...found, isElsewhere: false };
  // The operator's registry, or copy of each repository, stands for GitHub. One folder of a repository does not.
  const isFolder = shared.folder !== '.' && !shared.unsplit;
  return { ...found, isElsewhere: isFolder, ignoresOwner: !upstreams.shared.includes('{namespace}') };
}

/** Whether a short tag, such as `v1.4`, may have moved on to a later one of these versions. */
export const mayFloat = ({ version, short }: SourcedRelease, versions: readonly string[]): boolean =>
  short !== null && versions.some((other) => other !== version && other.startsWith(`${short}.`));
