import { z } from 'zod';
import { compare, isPrerelease, parseVersion, type Version } from './version-order';

export const noticeStatusSchema = z.enum(['deprecated', 'withdrawn']);

/** What an organization's admin says of one version. A deprecated one is still served. */
export interface VersionNotice {
  readonly module: string;
  readonly version: string;
  readonly status: z.infer<typeof noticeStatusSchema>;
  readonly reason: string;
}

export function noticeText({ module, version, status, reason }: VersionNotice): string {
  const sentence = /[.!?]$/.test(reason) ? reason : `${reason}.`;
  const cure = status === 'withdrawn' ? ' Use another version, or ask an admin to reinstate this one.' : '';
  return `${module} ${version} is ${status}: ${sentence}${cure}`;
}

/** The reach of the usual constraints: `~> 1.2.0`, `~> 1.2`, and `>= 1` or none. */
const rangesOf = ({ major, minor }: Version): string[] => [`${major}.${minor}`, `${major}`, ''];

/**
 * The versions to list for a client. It does not say what it asks for, and hears a reason only when it downloads. So
 * a withdrawn version stays listed, unless a usual range would land on it and could have had an older release.
 */
export function listedDespite(
  withdrawn: ReadonlySet<string>,
  versions: readonly string[],
): readonly string[] {
  const newestUsable = new Map<string, Version>();
  for (const text of versions) {
    const version = withdrawn.has(text) ? undefined : parseVersion(text);
    if (!version || isPrerelease(version)) continue;
    for (const range of rangesOf(version)) {
      if (compare(version, newestUsable.get(range) ?? version) >= 0) newestUsable.set(range, version);
    }
  }
  return versions.filter((text) => {
    const version = withdrawn.has(text) ? parseVersion(text) : undefined;
    if (!version || isPrerelease(version)) return true;
    return rangesOf(version).every((range) => compare(version, newestUsable.get(range) ?? version) <= 0);
  });
}
