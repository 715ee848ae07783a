import type { PackageFiles } from '@forkless/engine';
import type { ModuleAddress } from '@forkless/model';

export interface SourcePackage {
  readonly files: PackageFiles;
  /** The commit's date, or the newest file's, in ISO 8601. */
  readonly date: string;
  readonly commit: string | null;
  /** Assets of examples and tests that the repository lists but lacks, as a partial clone does. */
  readonly omitted?: readonly string[];
  /** Where the module lies in its repository or archive. Absent: at the root. */
  readonly folder?: string;
  readonly surroundings?: Surroundings;
}

/** What a module in a folder names of the repository or archive around it. Paths are from the root of that. */
export interface Surroundings {
  readonly files: PackageFiles;
  /** The modules of the upstream that it calls there. */
  readonly siblings: readonly Sibling[];
  /** What it names, but is too large or cannot be read. */
  readonly leftOut: readonly string[];
}

export interface Sibling {
  readonly folder: string;
  /** `namespace/name/provider` in lower case. */
  readonly module: string;
  /** Null where each module has tags of its own. */
  readonly version: string | null;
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
