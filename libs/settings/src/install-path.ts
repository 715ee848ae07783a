import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

// This file and every bundle (dist/apps/<app>/) both lie three folders below the package root.
const packageRoot = join(fileURLToPath(import.meta.url), '../../../..');

/** A file that ships with Forkless, by its path from the package root. */
export function installPath(...segments: string[]): string {
  return join(packageRoot, ...segments);
}
