import { globsOverlap } from '@forkless/engine';
import { inRange, type PolicyRule, rangesMeet } from '@forkless/model';
import { covers } from './library';

type Scope = Pick<PolicyRule, 'modules' | 'versions'>;

interface Release {
  /** `namespace/name/provider` in lower case. */
  readonly module: string;
  readonly version: string;
}

/** Whether an entry applies to a package for its own sake, whatever calls it. */
export const reaches = ({ modules, versions }: Scope, { module, version }: Release): boolean =>
  covers(modules, module) && (versions === undefined || inRange(version, versions));

/** The entry names the package, in a version that it is not for. No caller passes it on to such a package. */
export const rulesOut = (scope: Scope, release: Release): boolean =>
  covers(scope.modules, release.module) && !reaches(scope, release);

/** Whether some package could be reached by both. */
export function scopesOverlap(a: Scope, b: Scope): boolean {
  const [ours, theirs] = [a.modules, b.modules];
  if (ours && theirs && !ours.some((glob) => theirs.some((other) => globsOverlap(glob, other)))) return false;
  return a.versions === undefined || b.versions === undefined || rangesMeet(a.versions, b.versions);
}

/** Such as `versions '>= 7'`, if those keep every one of a rule's entries that name the package from it. */
export function otherVersions(entries: readonly Scope[], release: Release): string | undefined {
  if (entries.some((entry) => reaches(entry, release))) return undefined;
  const ranges = entries.flatMap((entry) => (rulesOut(entry, release) ? `'${entry.versions}'` : []));
  return ranges.length > 0 ? `versions ${[...new Set(ranges)].join(' or ')}` : undefined;
}
