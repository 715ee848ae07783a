import type { PackageFiles } from '@forkless/engine';
import type { ModuleAddress } from '@forkless/model';

export interface SourcePackage {
  readonly files: PackageFiles;
  /** The commit's date, or the newest file's, in ISO 8601. */
  readonly date: string;
  readonly commit: string | null;
  /** Assets of examples and tests that the repository lists but lacks, as a partial clone does. */
  readonly omitted?: readonly string[];
}

export interface Releases {
  /** The spelling that the upstream answered to. */
  readonly address: ModuleAddress;
  /** Newest first, without a leading `v`. */
  readonly versions: readonly string[];
}

/** Both methods throw a Refusal for whatever the upstream does wrong. */
export interface Upstream {
  listVersions(address: ModuleAddress, signal?: AbortSignal): Promise<Releases>;
  fetchPackage(address: ModuleAddress, version: string, signal?: AbortSignal): Promise<SourcePackage>;
}
