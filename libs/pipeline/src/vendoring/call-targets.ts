import type { RemoteCall } from '@forkless/engine';
import { isConfigFile } from '@forkless/engine/reader';
import { isAllowed, isConstraint, Refusal, shown } from '@forkless/model';
import {
  type ArchivePackage,
  type GitPackage,
  isPublicRegistry,
  mayFloat,
  moduleId,
  type ModuleSource,
  readRemote,
  type RegistrySource,
  type RemoteSource,
  sourceOfAddress,
} from '@forkless/module-source';
import { allowedRanges } from '@forkless/policy';
import { EXAMPLE_NAMESPACE, hostOf, readChecksum } from '@forkless/upstream';
import type { BuildRequest, LocatedSource, NestedPackage } from '../build-request';
import { hostedIdentity, type Identity, releaseIdentity } from './identity';
import { onOwnHost } from './own-host';

export interface Target {
  readonly identity: Identity;
  readonly subdir: string;
  /** Nobody asked for it to be vendored, and the client can fetch it by itself. So a fault in it refuses nothing. */
  readonly isOptional: boolean;
  fetch(): Promise<NestedPackage>;
}

const PUBLISH = 'Publish the module with `forkless publish`, and call it by its address.';
const READABLE = ['zip', 'tar.gz', 'tgz'];

/** Whether a refusal may leave an optional call unpatched. That is stored, so a fault that may go away must not. */
export const isLasting = (error: unknown): error is Refusal =>
  error instanceof Refusal && !error.passing && !['withdrawn', 'upstream_denied'].includes(error.code);

export const notVendored = ({ message }: { message: string }): string =>
  `It could not be vendored. ${message}`;

const isLacking = (error: unknown): boolean =>
  error instanceof Refusal && ['unknown_module', 'unknown_version'].includes(error.code);

function remembered<T>(known: Map<string, Promise<T>>, key: string, find: () => Promise<T>): Promise<T> {
  const found = known.get(key) ?? find();
  known.set(key, found);
  return found;
}

export function checkAllowed({ policy }: BuildRequest, module: string, version: string): void {
  if (isAllowed(version, allowedRanges(policy.allowedModules, module))) return;
  throw new Refusal(
    'not_allowed',
    `The Baseline does not allow ${module} ${version}. Ask an admin to add it to the allowed modules.`,
  );
}

/** Tells which package a call leads to, or else the reason that the manifest gives for leaving it alone. */
export class CallTargets {
  private readonly targets = new Map<string, Promise<Target | string>>();
  private readonly versions = new Map<string, Promise<string | null>>();
  private readonly packages = new Map<string, Promise<NestedPackage>>();

  constructor(private readonly request: BuildRequest) {}

  /** `provider` is the caller's. */
  of(source: ModuleSource, { version }: RemoteCall, provider: string): Promise<Target | string> {
    const constraint = version?.trim() || null;
    return remembered(this.targets, JSON.stringify([source.text, constraint, provider]), async () => {
      if (source.kind === 'registry' && isPublicRegistry(source.host))
        return this.release(source, constraint, false);
      const own = onOwnHost(source, this.request);
      if (own) return typeof own === 'string' ? own : this.release(own, constraint, true).catch(leaveAlone);
      if (source.kind === 'remote') return this.remote(source, provider);
      return 'It is on another registry. Make that the upstream of its namespace, and call it without a host.';
    });
  }

  private async release(source: RegistrySource, constraint: string | null, isOptional: boolean) {
    if (constraint !== null && !isConstraint(constraint)) {
      throw new Refusal('invalid_hcl', `${shown(constraint)} is no version constraint. Have the call fixed.`);
    }
    const { modules, policy } = this.request;
    const module = moduleId(source.address);
    const version = await remembered(this.versions, `${module} ${constraint}`, () =>
      modules.resolve(source, constraint, allowedRanges(policy.allowedModules, module)),
    );
    if (!version) return 'It was not fetched.';
    checkAllowed(this.request, module, version);
    const identity = releaseIdentity(module, version);
    const fetch = () => remembered(this.packages, identity.label, () => modules.fetch(source, version));
    return { identity, subdir: source.subdir, isOptional, fetch };
  }

  private async remote(source: RemoteSource, provider: string): Promise<Target | string> {
    const remote = readRemote(source);
    if (remote.kind === 'other' || (remote.kind === 'archive' && !READABLE.includes(remote.format)))
      return `Its source is neither a registry address, a git repository, nor the URL of a zip or a .tar.gz. ${PUBLISH}`;
    const checksum = remote.kind === 'archive' && remote.checksum;
    if (checksum && !readChecksum(checksum))
      return 'Forkless cannot check its checksum. Write the digest itself, as in checksum=sha256:HEX.';
    // A checksum is that of one archive, which an upstream need not have.
    const located = checksum ? undefined : await this.request.modules.remote?.locate(source.text, provider);
    const release = located && (await this.located(located));
    if (release === undefined) return this.hosted(remote);
    return typeof release === 'object' && 'doubt' in release ? this.hosted(remote, release.doubt) : release;
  }

  /** The release that a source is, why that is not vendored, or why the source is not taken for one. */
  private async located(located: LocatedSource): Promise<Target | string | { doubt: string }> {
    const { address, subdir, release, isElsewhere, ignoresOwner, unreachable } = located;
    const module = moduleId(address);
    if (!release) return { doubt: `Its ref is no release tag of ${module}.` };
    if (isElsewhere || ignoresOwner || module.startsWith(`${EXAMPLE_NAMESPACE}/`))
      return { doubt: `Here, ${module} may be another module than the one in that repository.` };
    if (unreachable) return { doubt: `${module} could not be looked up. ${unreachable}` };
    try {
      if (release.short && mayFloat(release, (await this.request.modules.remote?.versions(address)) ?? []))
        return {
          doubt: `Its tag may follow the newest ${release.short}.x of ${module}, as one with three numbers would not.`,
        };
      return await this.release({ ...sourceOfAddress(address), subdir }, release.version, true);
    } catch (error) {
      return isLacking(error)
        ? { doubt: `The upstream has no ${module} ${release.version}.` }
        : leaveAlone(error);
    }
  }

  private async hosted(remote: GitPackage | ArchivePackage, why?: string): Promise<Target | string> {
    const host = hostOf(remote);
    // An admin who allows a host asks for its modules to be patched. Nobody has asked for those on disk.
    const isOnDisk = remote.url.startsWith('file:');
    const fetching = this.request.modules.remote?.fetch(remote);
    const found = await (isOnDisk ? fetching?.catch(leaveAlone) : fetching);
    if (typeof found === 'string') return found;
    if (found) {
      // Or any module could have any folder that the host's credential can read served.
      if (![...found.fetched.files.keys()].some((path) => !path.includes('/') && isConfigFile(path)))
        return 'Its folder holds no Terraform code. Have the call corrected.';
      const fetch = () => Promise.resolve(found.fetched);
      return { identity: hostedIdentity(found), subdir: '.', isOptional: isOnDisk, fetch };
    }
    const cure = isOnDisk
      ? 'It is a repository on disk, which an organization gets only from the folders in FORKLESS_LOCAL_UPSTREAM_DIRS.'
      : `To have it fetched from ${host}, an admin can allow that host on the dashboard's Upstreams page; \`forkless patch\` takes --allow-host.`;
    return why ? `${why} ${cure}` : cure;
  }
}

function leaveAlone(error: unknown): string {
  if (!isLasting(error)) throw error;
  return notVendored(error);
}
