import type SemVer from 'semver/classes/semver.js';
import parse from 'semver/functions/parse.js';

// An upstream may list tens of thousands of versions, on the thread that answers every tenant. So each is parsed once
// and not for each comparison, and most need no more than this.
const THREE_NUMBERS = /^(0|[1-9]\d{0,14})\.(0|[1-9]\d{0,14})\.(0|[1-9]\d{0,14})$/;

export interface Version {
  readonly text: string;
  readonly major: number;
  readonly minor: number;
  readonly patch: number;
  /** Null for three plain numbers. */
  readonly full: SemVer | null;
}

export function parseVersion(text: string): Version | undefined {
  const plain = THREE_NUMBERS.exec(text);
  if (plain)
    return { text, major: Number(plain[1]), minor: Number(plain[2]), patch: Number(plain[3]), full: null };
  const full = parse(text);
  return full ? { text, major: full.major, minor: full.minor, patch: full.patch, full } : undefined;
}

export const isPrerelease = ({ full }: Version): boolean => Boolean(full?.prerelease.length);

const hasBuild = ({ full }: Version): boolean => Boolean(full?.build.length);

/** Negative when `a` is older. What follows a `+` does not count. */
export const compare = (a: Version, b: Version): number =>
  a.major - b.major ||
  a.minor - b.minor ||
  a.patch - b.patch ||
  (a.full && b.full ? a.full.comparePre(b.full) : Number(isPrerelease(b)) - Number(isPrerelease(a)));

export const compareWithBuild = (a: Version, b: Version): number =>
  compare(a, b) ||
  (a.full && b.full ? a.full.compareBuild(b.full) : Number(hasBuild(a)) - Number(hasBuild(b)));
