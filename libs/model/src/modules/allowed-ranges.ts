import { newestMatching, satisfies } from './versions';

/** Version constraints, of which a version must fit one. Undefined allows every version. */
export type AllowedRanges = readonly string[] | undefined;

export const isAllowed = (version: string, allowed: AllowedRanges): boolean =>
  allowed?.some((range) => satisfies(version, range)) ?? true;

export const newestAllowed = (
  versions: readonly string[],
  constraint: string | null,
  allowed: AllowedRanges,
): string | undefined =>
  newestMatching(
    versions.filter((version) => isAllowed(version, allowed)),
    constraint,
  );
