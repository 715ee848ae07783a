import { setImmediate } from 'node:timers/promises';
import { exactVersion } from '@forkless/model';
import { shortVersion } from '@forkless/module-source';

const AT_A_TIME = 10_000;

/**
 * From our name for each version to the upstream's. A full name wins over a short one, and of two alike the later.
 * A long list lets other requests in between.
 */
export async function byVersion(names: readonly string[]): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  const twoNumbers = new Map<string, string>();
  const oneNumber = new Map<string, string>();
  for (const [index, name] of names.entries()) {
    const version = exactVersion(name);
    const short = version ? undefined : shortVersion(name);
    if (version) found.set(version, name);
    else if (short) (name.includes('.') ? twoNumbers : oneNumber).set(short, name);
    if ((index + 1) % AT_A_TIME === 0) await setImmediate();
  }
  for (const [version, name] of twoNumbers) if (!found.has(version)) found.set(version, name);
  if (oneNumber.size === 0) return found;

  const majors = new Set([...found.keys()].map((version) => parseInt(version)));
  const newest = [...majors].reduce((a, b) => Math.max(a, b), -1);
  for (const [version, name] of oneNumber) {
    // v1 beside v1.4.2 follows the newest 1.x. A bare 42 above all releases is a build's number.
    const major = parseInt(version);
    const isBuildNumber = /^\d/.test(name) && majors.size > 0 && major > newest;
    if (!majors.has(major) && !isBuildNumber) found.set(version, name);
  }
  return found;
}

/**
 * Where a registry may keep the download of a version that it lists under `name`. OpenTofu's drops the v of `v1.0`,
 * and the clients ask for `1.0.0`.
 */
export const downloadNames = (name: string | undefined, version: string): string[] =>
  name ? [...new Set([name, name.replace(/^v/i, ''), version])] : [];

/** Each version such as `v1.4` beside `v1.4.2`, with those later patches. It is either the first of them, or follows the last. */
export function mayFloat(found: ReadonlyMap<string, string>): [version: string, patches: string[]][] {
  const patches = new Map<string, string[]>();
  for (const [version, name] of found) if (shortVersion(name)) patches.set(version, []);
  if (patches.size === 0) return [];
  for (const version of found.keys()) {
    const line = /^(\d+\.\d+)\.[1-9]/.exec(version)?.[1];
    if (line) patches.get(`${line}.0`)?.push(version);
  }
  return [...patches].filter(([, later]) => later.length > 0);
}
