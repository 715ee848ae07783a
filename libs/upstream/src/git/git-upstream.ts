import {
  type ModuleAddress,
  moduleId,
  Refusal,
  shown,
  sortVersions,
  spelled,
  unknownVersion,
} from '@forkless/model';
import { fillIn, type GitTemplate, moduleInFolder, tagOf } from '@forkless/module-source';
import type { Access } from '../net/guard';
import type { SiblingAt } from '../package/take-module';
import { hasCode, unavailable, unknownModule } from '../refusals';
import type { Releases, SourcePackage, Upstream } from '../upstream';
import { anyHasFolder, folderAt } from './look-into-tags';
import { moduleTags } from './module-tags';
import { readCommit } from './read-commit';
import { NoRepository } from './relay';
import type { Remote } from './remote';
import { hasOneRepository, remoteOf, requireTemplate } from './template-remote';

/** Half of what a list of versions may take. */
const FOLDER_SEARCH_MS = 4000;

/** A module's repository, and its tags there by version. */
interface Found {
  readonly template: GitTemplate;
  readonly remote: Remote;
  readonly tags: ReadonlyMap<string, string>;
}

const notInRepository = (address: ModuleAddress, lack: string): Refusal =>
  new Refusal(
    'unknown_module',
    `The upstream has no module ${spelled(address)}: its repository has ${lack}. Check the name's spelling, or tag a release of the module.`,
  );

/** Whether the folder alone tells some modules apart, so that they all have the same tags. */
const sharesTags = ({ repository, folder, tag }: GitTemplate): boolean =>
  folder.match(/\{\w+\}/g)?.some((part) => !(repository + tag).includes(part)) ?? false;

const siblingsOf =
  (template: GitTemplate, address: ModuleAddress, version: string): SiblingAt =>
  (dir) => {
    const found = moduleInFolder(template, address, dir);
    if (!found) return undefined;
    const sharesTag = tagOf(template, found.address, version) === tagOf(template, address, version);
    return { folder: found.folder, module: moduleId(found.address), version: sharesTag ? version : null };
  };

/** For a look that only improves a message: a repository that is too large or slow for it still serves its modules. */
const unlessRefused =
  <T>(fallback: T) =>
  (error: unknown): T => {
    if (error instanceof Refusal) return fallback;
    throw error;
  };

/** Modules in git, whose tags are their versions: a repository for each, or a folder for each in a monorepo. */
export class GitUpstream implements Upstream {
  private readonly template: GitTemplate;

  /** `template` comes without its `git+`. */
  constructor(
    template: string,
    private readonly access: Omit<Access, 'origin'>,
  ) {
    this.template = requireTemplate(`git+${template}`);
  }

  async listVersions(address: ModuleAddress, signal?: AbortSignal): Promise<Releases> {
    const { template, remote, tags } = await this.find(this.template, address, signal);
    const versions = sortVersions(tags.keys());
    if (sharesTags(template)) {
      const folder = fillIn(template.folder, address);
      const newestFirst = versions.flatMap((version) => tags.get(version) ?? []);
      if (!(await everHad(remote, newestFirst, folder).catch(unlessRefused(true))))
        throw notInRepository(address, `no folder ${shown(folder)} at any release`);
    }
    return { address, versions };
  }

  async fetchPackage(address: ModuleAddress, version: string, signal?: AbortSignal): Promise<SourcePackage> {
    const { template, remote, tags } = await this.find(this.template, address, signal);
    const tag = tags.get(version);
    if (!tag) throw unknownVersion(moduleId(address), version, [...tags.keys()]);
    const folder = fillIn(template.folder, address);
    const read = (subdir: string) =>
      readCommit(remote, `refs/tags/${tag}`, subdir, siblingsOf(template, address, version));
    try {
      return await read(folder);
    } catch (error) {
      if (folder === '.' || !hasCode(error, 'invalid_package')) throw error;
      const spelling = await folderAt(remote, tag, folder).catch(unlessRefused(folder));
      if (spelling === folder) throw error;
      if (spelling) return read(spelling);
      // Not `unknown_version`: the clients print no part of a 404.
      throw new Refusal(
        'invalid_package',
        `${moduleId(address)} is not part of release ${version}: the tag ${shown(tag)} has no folder ${shown(folder)}. Use a version at which that folder exists.`,
      );
    }
  }

  private async find(template: GitTemplate, address: ModuleAddress, signal?: AbortSignal): Promise<Found> {
    const remote = remoteOf(template, address, this.access, signal);
    let tags: Found['tags'];
    try {
      tags = await moduleTags(remote, template, address);
    } catch (error) {
      // Git hosts ask for a password rather than say that a repository does not exist.
      const isHidden = hasCode(error, 'upstream_denied') && !this.access.authorization;
      const isMissing = error instanceof NoRepository || isHidden;
      if (template.unsplit) {
        // A host may answer in any way for a path that is only a group of repositories.
        return this.find(template.unsplit, address, signal).catch((later: unknown) => {
          throw isMissing ? later : error;
        });
      }
      if (!isMissing) throw error;
      if (!hasOneRepository(template)) throw unknownModule(address, remote.url);
      throw isHidden ? error : unavailable('there is no git repository at its URL');
    }
    if (tags.size === 0 && !template.repository.includes('{name}'))
      throw notInRepository(address, `no tag such as ${shown(tagOf(template, address, '1.0.0'))}`);
    return { template, remote, tags };
  }
}

/** Nearly every module is in the newest release, so the others are seldom fetched. */
async function everHad(given: Remote, [newest, ...older]: string[], folder: string): Promise<boolean> {
  const limit = AbortSignal.timeout(FOLDER_SEARCH_MS);
  const remote = { ...given, signal: given.signal ? AbortSignal.any([given.signal, limit]) : limit };
  if (!newest || (await folderAt(remote, newest, folder))) return true;
  return older.length > 0 && anyHasFolder(remote, older, folder);
}
