import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { CliError } from '../errors';
import { readText, writeText } from '../files/text-file';

const lockSchema = z.object({ organization: z.string(), based_on: z.record(z.string(), z.string()) });

/** Whose policy a folder is, and a digest of each item as the server had it at the last pull or push. */
export type Lock = z.output<typeof lockSchema>;

export const lockPath = (dir: string): string => join(dir, 'forkless-policy.lock');

export function readLock(dir: string): Lock | undefined {
  const file = lockPath(dir);
  if (!existsSync(file)) return undefined;
  try {
    return lockSchema.parse(JSON.parse(readText(file)));
  } catch {
    throw new CliError(
      `${file} is damaged, perhaps by a merge. Take either side of the merge, or delete it and run \`forkless policy pull\`.`,
    );
  }
}

export function writeLock(
  dir: string,
  organization: string,
  digests: readonly (readonly [string, string])[],
): void {
  const lock = {
    organization,
    based_on: Object.fromEntries(digests.toSorted(([a], [b]) => (a < b ? -1 : 1))),
  };
  if (!isDeepStrictEqual(lock, readLock(dir))) writeText(lockPath(dir), `${JSON.stringify(lock, null, 2)}\n`);
}
