import { statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Settings } from '@forkless/settings';
import type { Logger } from './logger';

// A network disk may never answer.
const PATIENCE_MS = 1000;
const REFUSAL_COUNTS_MS = 30_000;

export const diskFullMessage = (of: 'data folder' | 'database' | 'worker'): string =>
  `The disk of Forkless's ${of} is full. Its operator must free some space there.`;

/** By its code from Node or Postgres, or by its words from a program that we ran, though not from git's remote. */
export function isOutOfSpace(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code, message, cause } = error as NodeJS.ErrnoException;
  return (
    ['ENOSPC', 'EDQUOT', '53100'].includes(String(code)) ||
    /^(?!.*\bremote\b).*: (No space left on device|Disk quota exceeded)$/m.test(message) ||
    isOutOfSpace(cause)
  );
}

/** Whether this instance can go on writing. It logs when the data folder's disk fills up, and when it has room again. */
export class DiskSpace {
  private isFull = false;
  private freedAt = 0;
  private looking: Promise<void> | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly logger: Logger,
    private readonly database: { readonly diskFullAt: number },
  ) {}

  /** A sentence for anyone to read. Undefined while there is room. */
  async shortage(): Promise<string | undefined> {
    this.looking ??= this.look().finally(() => (this.looking = undefined));
    await Promise.race([this.looking, setTimeout(PATIENCE_MS, undefined, { ref: false })]);
    if (this.isFull) return diskFullMessage('data folder');
    const since = Math.max(this.freedAt, Date.now() - REFUSAL_COUNTS_MS);
    return this.database.diskFullAt > since ? diskFullMessage('database') : undefined;
  }

  private async look(): Promise<void> {
    const { dataDir, s3, externalDatabaseUrl, minFreeDiskMb } = this.settings;
    // Either may be a disk of its own, or not be made yet.
    const folders = [...(s3 ? [] : ['blobs']), ...(externalDatabaseUrl ? [] : ['postgres'])];
    const disks = await Promise.all(
      folders.map((name) =>
        statfs(join(dataDir, name))
          .catch(() => statfs(dataDir))
          .catch(() => undefined),
      ),
    );
    // Some file systems count no blocks or no files, and give 0 for the total.
    const isFull = disks.some(
      (disk) =>
        disk &&
        ((disk.blocks > 0 && disk.bavail * disk.bsize < minFreeDiskMb * 2 ** 20) ||
          (disk.files > 0 && disk.ffree === 0)),
    );
    if (isFull && !this.isFull) this.logger.error({ dataDir }, diskFullMessage('data folder'));
    if (!isFull && this.isFull) {
      this.freedAt = Date.now();
      this.logger.info({ dataDir }, 'The disk has room again');
    }
    this.isFull = isFull;
  }
}
