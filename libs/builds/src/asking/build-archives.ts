import { Refusal } from '@forkless/model';
import type { Logger } from '@forkless/service';
import type { BlobStore } from '@forkless/storage';
import { LRUCache } from 'lru-cache';
import { type BuildState, isFinished } from '../build-state';
import type { BuildRequests } from './build-requests';
import type { BuildWatcher } from './build-watcher';

const MEMORY_BYTES = 24 * 1024 * 1024;

export interface Archive {
  readonly bytes: Buffer;
  readonly digest: string;
}

interface Dependencies {
  readonly logger: Logger;
  readonly blobs: BlobStore;
  readonly watcher: BuildWatcher;
  readonly requests: BuildRequests;
  readonly waitMs: number;
}

/** Builds' archives: from memory, from the store, or built again when the store has lost them. */
export class BuildArchives {
  private readonly memory = new LRUCache<string, Archive>({
    maxSize: MEMORY_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length,
    ignoreFetchAbort: true,
    fetchMethod: (id) => this.load(id),
  });

  constructor(private readonly deps: Dependencies) {}

  get(id: string): Promise<Archive> {
    return this.memory.forceFetch(id);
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
  private async rebuild(build: BuildState): Promise<boolean> {
    const isQueued = await this.deps.requests.repeat(build);
    if (isQueued)
      this.deps.logger.warn({ buildId: build.id }, 'An archive is lost or corrupt: building it again');
    return isQueued || build.status === 'succeeded';
  }

  private async read({ archive }: BuildState): Promise<Archive | undefined> {
    const bytes = archive && (await this.deps.blobs.get('archives', archive.digest));
    return archive && bytes ? { bytes, digest: archive.digest } : undefined;
  }
}
