import { isPublicRegistry, moduleId, type ModuleSource, type RegistrySource } from '@forkless/module-source';

/** The kinds of source that a build can fetch and hold to one version. */
export type PinnableSource = RegistrySource;

/** One package that never changes: a source, and the version that it resolved to. */
export interface Pin {
  readonly source: PinnableSource;
  readonly version: string;
}

/** The source if a build can fetch it, or else the reason that the manifest gives for leaving it alone. */
export function pinnable(source: ModuleSource): PinnableSource | string {
  if (source.kind !== 'registry') return 'Its source is no registry address.';
  return isPublicRegistry(source.host) ? source : 'It is on another registry.';
}

/** The name that policy, manifests and the vendored folder give a module, however its source is spelled. */
export const moduleOf = ({ address }: PinnableSource): string => moduleId(address);
