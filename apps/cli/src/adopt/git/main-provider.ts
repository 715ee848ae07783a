import { join } from 'node:path';
import { codeIn } from './installed-code';
import type { GitCall } from './git-calls';

/** The last part of an address where neither the upstream nor any code tells a provider. */
export const ANY_PROVIDER = 'generic';

const DECLARATION = /^\s*(?:(?:resource|data)\s+"?([a-z0-9]{1,64})_|provider\s+"([a-z0-9]{1,64})")/gm;
const HELPERS = new Set(
  'archive cloudinit external http local null random template terraform time tls'.split(' '),
);

function mostUsedIn(dirs: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { content } of dirs.flatMap((dir) => [...codeIn(dir).values()])) {
    for (const [, ofType, name = ofType] of Buffer.from(content).toString().matchAll(DECLARATION)) {
      if (name && !HELPERS.has(name)) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
  }
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}

/** The provider that the calls' installed module uses most, or else the code around them. */
export function mainProvider(calls: readonly GitCall[]): string {
  const install = calls.flatMap(({ installs }) => installs)[0];
  const installed = install?.usedDirs.map((dir) => join(install.root, dir)) ?? [];
  return mostUsedIn(installed) ?? mostUsedIn([...new Set(calls.map(({ dir }) => dir))]) ?? ANY_PROVIDER;
}
