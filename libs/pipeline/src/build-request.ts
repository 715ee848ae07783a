import type { Signer } from '@forkless/artifact';
import type { AllowedRanges, ModuleAddress, RefusalCode, ResolvedPolicy } from '@forkless/model';
import type { ArchivePackage, GitPackage, Located, RegistrySource } from '@forkless/module-source';
import type { HostedSource, SourcePackage } from '@forkless/upstream';

export interface NestedPackage extends SourcePackage {
  /** It comes from an organization's own upstream, where a client would not look for it. */
  readonly isPrivate?: boolean;
  /** It was pinned without what lies around it, and this is why that cannot be fetched now. */
  readonly unmended?: { readonly code: RefusalCode; readonly message: string };
}

export interface HostedPackage {
  readonly source: HostedSource;
  /** The commit, or the archive's digest. */
  readonly revision: string;
  readonly fetched: NestedPackage;
}

export interface LocatedSource extends Located {
  /** Why its upstream cannot be asked. Only a build that is not stored may go on without it. */
  readonly unreachable?: string;
}

/** What a build knows of git and archive sources. */
export interface RemoteSources {
  /** The module of an upstream that a source names. `provider` is for a template that has none. */
  locate(source: string, provider: string): Promise<LocatedSource | undefined>;
  versions(address: ModuleAddress): Promise<readonly string[]>;
  /** Undefined unless the source's host is allowed. */
  fetch(remote: GitPackage | ArchivePackage): Promise<HostedPackage | undefined>;
}

/** Where the modules that a package calls come from. */
export interface NestedModules {
  /** The version that a call gets: an allowed one, if its constraint admits any. Null leaves the call alone, and lists it as unpatched. */
  resolve(source: RegistrySource, constraint: string | null, allowed: AllowedRanges): Promise<string | null>;
  fetch(source: RegistrySource, version: string): Promise<NestedPackage>;
  /** Without it, git and archive calls are left alone. */
  readonly remote?: RemoteSources;
}

/** The nulls are for a local folder. */
export interface BuildRequest {
  readonly source: NestedPackage;
  readonly module: ModuleAddress | null;
  readonly version: string | null;
  readonly policy: ResolvedPolicy;
  /** Its slug. */
  readonly organization: string | null;
  readonly host: string | null;
  /** The server's own address, on which a call can name it too. */
  readonly serverUrl?: string;
  readonly controlsUrl: string;
  readonly modules: NestedModules;
  readonly signer?: Signer;
}

export type BuildContext = Omit<BuildRequest, 'source' | 'modules'>;
