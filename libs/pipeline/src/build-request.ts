import type { Signer } from '@forkless/artifact';
import type { AllowedRanges, ModuleAddress, ResolvedPolicy } from '@forkless/model';
import type { SourcePackage } from '@forkless/upstream';
import type { PinnableSource } from './vendoring/pin';

export interface NestedPackage extends SourcePackage {
  /** It comes from an organization's own upstream, where a client would not look for it. */
  readonly isPrivate?: boolean;
}

/** Where the modules that a package calls come from. */
export interface NestedModules {
  /** The version that a call gets: an allowed one, if its constraint admits any. Null leaves the call alone, and lists it as unpatched. */
  resolve(source: PinnableSource, constraint: string | null, allowed: AllowedRanges): Promise<string | null>;
  fetch(source: PinnableSource, version: string): Promise<NestedPackage>;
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
  readonly controlsUrl: string;
  readonly modules: NestedModules;
  readonly signer?: Signer;
}

export type BuildContext = Omit<BuildRequest, 'source' | 'modules'>;
