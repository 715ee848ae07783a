import type { PackageFiles } from '@forkless/engine';
import { isAside, plainText } from '@forkless/engine/unfork';
import { type ModuleAddress, moduleId, Refusal, unknownVersion } from '@forkless/model';
import type { SourcePackage, Upstream } from '@forkless/upstream';

/** How many releases are fetched before the search narrows. */
const SAMPLES = 7;

/** The lines of the module itself, and those of its documentation, whatever their file, order and layout. */
function linesOf(files: PackageFiles): [own: Map<string, number>, aside: Map<string, number>] {
  const [own, aside] = [new Map<string, number>(), new Map<string, number>()];
  for (const [path, { content }] of files) {
    for (const line of plainText(content)
      .replace(/[ \t,]+/g, '')
      .split('\n')) {
      const counts = isAside(path) || /^(#|\/\/|$)/.test(line) ? aside : own;
      counts.set(line, (counts.get(line) ?? 0) + 1);
    }
  }
  return [own, aside];
}

const distance = (a: ReadonlyMap<string, number>, b: ReadonlyMap<string, number>): number =>
  [...new Set([...a.keys(), ...b.keys()])].reduce(
    (sum, line) => sum + Math.abs((a.get(line) ?? 0) - (b.get(line) ?? 0)),
    0,
  );

/** Tells how far a release is from the fork. */
export function distanceFrom(fork: PackageFiles): (release: PackageFiles) => number {
  const [own, aside] = linesOf(fork);
  return (release) => {
    const [theirs, theirAside] = linesOf(release);
    // Documentation only tells apart releases whose code is as near.
    return distance(own, theirs) + 1 - 1 / (1 + distance(aside, theirAside));
  };
}

/**
 * The release with the fewest lines that differ from the fork's. A module drifts from release to release, so this
 * samples the list, and then looks ever closer around the best.
 */
export async function nearestRelease(
  upstream: Upstream,
  module: ModuleAddress,
  fork: PackageFiles,
  measure: (release: PackageFiles) => number | Promise<number> = distanceFrom(fork),
): Promise<{ version: string; source: SourcePackage }> {
  const { address, versions } = await upstream.listVersions(module);
  const tried = new Set<number>();
  let best: { index: number; version: string; source: SourcePackage; score: number } | undefined;
  let refusal = unknownVersion(moduleId(module), null, versions);
  for (let [first, last] = [0, versions.length - 1]; ;) {
    const step = Math.max(1, Math.ceil((last - first) / SAMPLES));
    for (const [index, version] of versions.entries()) {
      const isSample = first <= index && index <= last && ((index - first) % step === 0 || index === last);
      if (!isSample || tried.has(index)) continue;
      tried.add(index);
      try {
        const source = await upstream.fetchPackage(address, version);
        const score = await measure(source.files);
        if (!best || score < best.score) best = { index, version, source, score };
      } catch (error) {
        // One old release that cannot be read says nothing of the others.
        if (!(error instanceof Refusal && ['invalid_package', 'limit_exceeded'].includes(error.code)))
          throw error;
        refusal = error;
      }
    }
    if (!best) throw refusal;
    if (step === 1) return best;
    [first, last] = [
      Math.max(0, best.index - step + 1),
      Math.min(versions.length - 1, best.index + step - 1),
    ];
  }
}
