import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { PackageFiles } from '@forkless/engine';
import { type Manifest, type ModuleAddress, parseAddress, Refusal } from '@forkless/model';
import { isPublicRegistry, parseSource } from '@forkless/module-source';
import { nearestRelease, parseRelease, type Release } from '@forkless/unfork';
import { readFolder, readLocalCommit, type SourcePackage, type Upstream } from '@forkless/upstream';
import { CliError, UsageError } from '../errors';
import { realPath } from '../files/real-path';
import { hasModuleRecords, modulesDirOf, readModuleRecords } from '../verify/module-records';
import { gitFolderOf, historyOf } from './git-checkout';

export interface FoundUpstream {
  readonly source: SourcePackage;
  readonly release?: Release;
  readonly found_by: 'given' | 'nearest' | 'manifest' | 'installation' | 'history' | 'tag';
  /** What to call it where the release is not known. */
  readonly name?: string;
}

export interface Fork {
  readonly dir: string;
  readonly files: PackageFiles;
  readonly manifest: Manifest | undefined;
}

const NAME_IT =
  'Add --from NAMESPACE/NAME/PROVIDER, with @VERSION if you know it, or --from DIR for a folder that holds the original.';

/** How many of a history's tags are tried against the upstream's. A team may have tagged releases of its own. */
const TAGS_TRIED = 5;

export async function findUpstream(
  fork: Fork,
  from: string | undefined,
  registry: Upstream,
): Promise<FoundUpstream> {
  const fetched = async (release: Release, by: FoundUpstream['found_by']): Promise<FoundUpstream> => {
    const { address } = await registry.listVersions(release.module);
    return { source: await registry.fetchPackage(address, release.version), release, found_by: by };
  };
  const nearest = async (module: ModuleAddress): Promise<FoundUpstream> => {
    const { version, source } = await nearestRelease(registry, module, fork.files);
    return { source, release: { module, version }, found_by: 'nearest' };
  };

  if (from !== undefined) {
    if (statSync(from, { throwIfNoEntry: false })?.isDirectory())
      return { source: readFolder(from), found_by: 'given', name: from };
    if (/^[./~]/.test(from) || !from.includes('/'))
      throw new UsageError(`--from ${from} is no folder, and no module's address. ${NAME_IT}`);
    const { module, version } = parseRelease(from);
    return version ? fetched({ module, version }, 'given') : nearest(module);
  }
  const { upstream_source: served, upstream_version: version } = fork.manifest?.module ?? {};
  if (served && version) return fetched({ module: parseAddress(served), version }, 'manifest');
  const installed = installedRelease(fork.dir);
  if (installed) return fetched(installed, 'installation');

  const { modules, tags } = historyOf(fork.dir);
  for (const module of modules) {
    const { address, versions } = (await registry.listVersions(module).catch(unlessUnknown)) ?? {};
    if (!address || !versions?.length) continue;
    for (const tag of tags.filter((each) => versions.includes(each.version)).slice(0, TAGS_TRIED)) {
      const source = await registry.fetchPackage(address, tag.version);
      if (source.commit === tag.commit)
        return { source, release: { module, version: tag.version }, found_by: 'history' };
    }
    return nearest(module);
  }
  // A suffix, as in 5.2.1-acme.1, is how teams mark their own releases.
  const tag = tags.find((each) => /^[\d.]+$/.test(each.version));
  if (!tag)
    throw new CliError(
      `${fork.dir} has no manifest, and no git history with a release, to tell what it is a fork of. ${NAME_IT}`,
    );
  const source = await readLocalCommit(gitFolderOf(fork.dir), tag.commit);
  return { source, found_by: 'tag', name: `the tag of version ${tag.version} in its git history` };
}

function unlessUnknown(error: unknown): undefined {
  if (error instanceof Refusal && ['unknown_module', 'upstream_unavailable'].includes(error.code))
    return undefined;
  throw error;
}

/** For a folder in `.terraform/modules`, what the client noted when it installed it. */
function installedRelease(dir: string): Release | undefined {
  const folder = realPath(dir);
  const root = join(folder, '../../..');
  const isInstalled = hasModuleRecords(root) && modulesDirOf(root) === dirname(folder);
  const record = isInstalled ? readModuleRecords(root).records.get(basename(folder)) : undefined;
  const source = parseSource(record?.Source ?? '');
  return source.kind === 'registry' && isPublicRegistry(source.host) && record?.Version
    ? { module: source.address, version: record.Version }
    : undefined;
}
