import { setImmediate } from 'node:timers/promises';
import { exactVersion } from '@forkless/model';

const AT_A_TIME = 10_000;

/** From our name for each version to the upstream's; of two, the later wins. A long list lets other requests in between. */
export async function byVersion(names: readonly string[]): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  for (const [index, name] of names.entries()) {
    const version = exactVersion(name);
    if (version) found.set(version, name);
    if ((index + 1) % AT_A_TIME === 0) await setImmediate();
  }
  return found;
}
