import { existsSync, readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type ModuleAddress, moduleId, sortVersions, unknownVersion } from '@forkless/model';
import { type Access, checkLocalPath } from '../net/guard';
import { hasCode, unavailable, unknownModule } from '../refusals';
import type { Releases, SourcePackage, Upstream } from '../upstream';
import { byVersion } from '../version-names';
import { readCommit } from './read-commit';
import { NoRepository } from './relay';
import { listTags, originOf, type Remote } from './remote';

export const expandTemplate = (template: string, address: ModuleAddress): URL =>
  new URL(
    template.replace(/\{(namespace|name|provider)\}/g, (_, part: keyof ModuleAddress) => address[part]),
  );

/** The folder that all of a `file://` template's repositories lie in. */
export const templateRoot = (template: string): string => fileURLToPath(template.replace(/[^/]*\{.*$/, ''));

/** Git hosts ignore letter case in a repository's name, so a folder of repositories does too. */
function inDiskSpelling(root: string, url: URL): URL {
  const steps = fileURLToPath(url).slice(root.length).split(sep);
  const path = steps.reduce((dir, step) => {
    if (existsSync(join(dir, step)) || !existsSync(join(dir, sep))) return join(dir, step);
    const spellings = [step.toLowerCase(), `${step.toLowerCase()}.git`];
    return join(
      dir,
      readdirSync(dir)
        .sort()
        .find((name) => spellings.includes(name.toLowerCase())) ?? step,
    );
  }, root);
  return pathToFileURL(path);
}

/** One repository for each module, whose tags are its versions. */
export class GitUpstream implements Upstream {
  constructor(
    private readonly template: string,
    private readonly access: Omit<Access, 'origin'>,
  ) {}

  async listVersions(address: ModuleAddress, signal?: AbortSignal): Promise<Releases> {
    const tags = await this.tags(address, this.remote(address, signal));
    return { address, versions: sortVersions(tags.keys()) };
  }

  async fetchPackage(address: ModuleAddress, version: string, signal?: AbortSignal): Promise<SourcePackage> {
    const remote = this.remote(address, signal);
    const tags = await this.tags(address, remote);
    const tag = tags.get(version);
    if (!tag) throw unknownVersion(moduleId(address), version, [...tags.keys()]);
    return readCommit(remote, `refs/tags/${tag}`);
  }

  private remote(address: ModuleAddress, signal?: AbortSignal): Remote {
    const url = expandTemplate(this.template, address);
    const access = { ...this.access, origin: originOf(url) };
    if (url.protocol !== 'file:') return { url, access, signal };
    const root = templateRoot(this.template);
    if (!access.trusted) checkLocalPath(root, access.localDirs);
    if (!existsSync(root)) throw unavailable('its folder of repositories is missing');
    const found = inDiskSpelling(root, url);
    // The operator's repository may itself be a link to anywhere.
    const own = access.trusted ? [root, fileURLToPath(found)] : [];
    return { url: found, access: { ...access, localDirs: [...access.localDirs, ...own] }, signal };
  }

  /** By version. Where both are there, `v1.0.0` wins over `1.0.0`. */
  private async tags(address: ModuleAddress, remote: Remote): Promise<Map<string, string>> {
    const tags = await listTags(remote).catch((error: unknown) => {
      // Git hosts ask for a password rather than say that a repository does not exist.
      const isHidden = hasCode(error, 'upstream_denied') && !this.access.authorization;
      throw error instanceof NoRepository || isHidden ? unknownModule(address) : error;
    });
    return byVersion(tags.sort());
  }
}
