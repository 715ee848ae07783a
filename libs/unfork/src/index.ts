export { fitOf, laterReleases, type ReleaseFit } from './later-releases';
export { distanceFrom, nearestRelease } from './nearest-release';
export { parseRelease, type Release, releaseName } from './release';
export { baselineEntry, sourceLine } from './replacement';
export { isUntouchedResult } from './rule-text';
export { withoutServedParts } from './served-parts';
export { unfork, type Unforked } from './unfork';
