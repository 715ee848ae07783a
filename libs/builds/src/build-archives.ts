import type { Database } from '@forkless/db';
import { Refusal } from '@forkless/model';
import { SharedWork } from '@forkless/module-store';
import type { Logger } from '@forkless/service';
import type { BlobStore } from '@forkless/storage';
import { LRUCache } from 'lru-cache';
import { type BuildState, isFinished } from './build-state';
import type { BuildWatcher } from './build-watcher';

const MEMORY_BYTES = 24 * 1024 * 1024;

export interface Archive {
  readonly bytes: Buffer;
  readonly digest: string;
}

interface Dependencies {
  readonly db: Database;
  readonly logger: Logger;
  readonly blobs: BlobStore;
  readonly watcher: BuildWatcher;
  readonly waitMs: number;
  announce(buildId: string): void;
}

/** Builds' archives: from memory, from the store, or built again when the store has lost them. */
export class BuildArchives {
  private readonly memory = new LRUCache<string, Archive>({
    maxSize: MEMORY_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length,
  });
  private readonly reads = new SharedWork<Archive>();

  constructor(private readonly deps: Dependencies) {}

  async get(id: string): Promise<Archive> {
    return this.memory.get(id) ?? this.reads.run(id, () => this.load(id));
  }

  private async load(id: string): Promise<Archive> {
    const { watcher, waitMs } = this.deps;
    const first = await watcher.wait(id, waitMs);
    const stored = await this.read(first);
    if (stored) return stored;
    const last = isFinished(first) && (await this.rebuild(first)) ? await watcher.wait(id, waitMs) : first;
    const rebuilt = await this.read(last);
    if (rebuilt) return rebuilt;
    if (last.error) throw new Refusal(last.error.code, last.error.message);
    throw isFinished(last)
      ? new Refusal(
          'store_unavailable',
          'The archive store loses what Forkless writes to it. Tell its operator.',
        )
      : new Refusal('timed_out', 'The module is still waiting to be built. Try again shortly.');
  }

  /** False for a build that never succeeded. One whose rebuild failed is tried again: its address is still handed out. */
  private async rebuild({ id, status }: BuildState): Promise<boolean> {
    const { db, logger, announce } = this.deps;
    const { count } = await db.build.updateMany({
      where: { id, status, archiveSize: { not: null } },
      data: { status: 'queued', stage: 'queued', attempts: 0 },
    });
    if (count > 0) {
      logger.warn({ buildId: id }, 'An archive is lost or corrupt: building it again');
      announce(id);
    }
    return count > 0 || status === 'succeeded';
  }

  private async read({ id, archive }: BuildState): Promise<Archive | undefined> {
    const bytes = archive && (await this.deps.blobs.get('archives', archive.digest));
    if (!archive || !bytes) return undefined;
    const found = { bytes, digest: archive.digest };
    this.memory.set(id, found);
    return found;
  }
}
