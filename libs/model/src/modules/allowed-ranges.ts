import { matchingVersions, newestMatching } from './versions';

/** Version constraints, of which a version must fit one. Undefined allows every version. */
export type AllowedRanges = readonly string[] | undefined;

export const onlyAllowed = (versions: readonly string[], allowed: AllowedRanges): readonly string[] =>
  allowed ? matchingVersions(versions, allowed) : versions;

export const isAllowed = (version: string, allowed: AllowedRanges): boolean =>
  onlyAllowed([version], allowed).length > 0;

export const newestAllowed = (
  versions: readonly string[],
  constraint: string | null,
  allowed: AllowedRanges,
): string | undefined => newestMatching(onlyAllowed(versions, allowed), constraint);
